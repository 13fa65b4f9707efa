"""Random openings, so that agents with no chance of their own still play different games."""

import json

import engine
from engine.digest import digest
from engine.values import Move

MOST_TURNS = 10
USUAL_TURNS = {"ultimate": 2}
"""For each seat. It is one turn in the other games."""


def is_in_opening(game: engine.Game, turns: int) -> bool:
    """The shop comes before turn 1, so an agent always fills its own basket."""
    return 1 <= game.turn_number <= turns * game.setup.players


def opening_move(game: engine.Game, seat: int) -> Move:
    """The game's seed ranks the moves, so both games of a pair open alike whatever was bought."""
    moves, turn = game.valid_moves(seat), game.turn_number

    def rank(move: Move) -> bytes:
        choice = {key: move.get(key) for key in ("cell", "piece", "to")}
        return digest(game.setup.seed, "opening", turn, json.dumps(choice))

    return min([*filter(_is_plain, moves)] or moves, key=rank)


def _is_plain(move: Move) -> bool:
    """It spends no special and no item, and needs nothing from the shop."""
    if "piece" in move:
        return bool(move["piece"] != "blade-3")
    return "action" not in move and move.get("type", "standard") == "standard"
