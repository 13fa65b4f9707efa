"""Puzzles: positions from self-play with a proved, forced win."""
