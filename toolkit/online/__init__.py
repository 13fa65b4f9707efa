"""`gridlock play`: any agent that can duel, kept playing on a server."""
