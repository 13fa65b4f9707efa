"""`gridlock bench`: the exam, for several agents at once, with no server."""
