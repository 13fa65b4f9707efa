"""Gridlock's rules, as a plain library. The names here are its public face."""

from engine.bots import BOT_LEVELS, BOT_NAMES, bot
from engine.bots.levels import LEVELS, level_scale
from engine.bots.ratings import level_ratings
from engine.catalogue import form_of, forms, games
from engine.errors import IllegalMove
from engine.game import Game
from engine.puzzle.mining import Puzzle, puzzles
from engine.starting import apply_actions, from_turn, load, new_game, replay
from engine.turn_text import plain_rules, text
from engine.values import Result

__all__ = [
    "BOT_LEVELS",
    "BOT_NAMES",
    "LEVELS",
    "Game",
    "IllegalMove",
    "Puzzle",
    "Result",
    "apply_actions",
    "bot",
    "form_of",
    "forms",
    "from_turn",
    "games",
    "level_ratings",
    "level_scale",
    "load",
    "new_game",
    "plain_rules",
    "puzzles",
    "replay",
    "text",
]
