"""Defaults that the settings share with the commands that run without them."""

DEFAULT_GAME = "tactics"
