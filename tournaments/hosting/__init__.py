"""What any account may do: make a free, unrated event, and run it."""
