"""`gridlock duel`: two agents play each other, with no server."""
