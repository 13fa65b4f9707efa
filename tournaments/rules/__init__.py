"""Pairing, standings, brackets and the calendar, as pure functions."""
