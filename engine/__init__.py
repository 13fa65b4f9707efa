"""Gridlock's rules, as a plain library. The names here are its public face."""

from engine.bots import BOT_LEVELS, bot
from engine.catalogue import games
from engine.errors import IllegalMove
from engine.game import Game
from engine.starting import apply_actions, from_turn, load, new_game, replay
from engine.turn_text import plain_rules, text
from engine.values import Result

__all__ = [
    "BOT_LEVELS",
    "Game",
    "IllegalMove",
    "Result",
    "apply_actions",
    "bot",
    "from_turn",
    "games",
    "load",
    "new_game",
    "plain_rules",
    "replay",
    "text",
]
