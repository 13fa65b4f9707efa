"""Defaults that the settings share with the commands that run without them."""

DEFAULT_GAME = "tactics"
DEFAULT_HOST = "127.0.0.1"
