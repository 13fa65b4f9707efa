"""Shorter forms of a reply: a turn's moves grouped, and a preview as text."""

from collections import defaultdict

import engine
from engine.values import Json, Move
from toolkit.shapes import MoveGroup


def grouped_moves(moves: list[Move]) -> dict[str, list[MoveGroup]]:
    """By type. In each group, a move is `move` with the key `choose` set to any one of `from`."""
    by_type: dict[str, list[Move]] = defaultdict(list)
    for move in moves:
        key, value = next(iter(move.items()))
        by_type[value if isinstance(value, str) else key].append(move)
    return {name: _groups(alike) for name, alike in by_type.items()}


def preview_as_text(game: str, board: Json, seat: int) -> str:
    drawn = engine.games[game].text(board, seat)
    return f"The board as that move would leave it. The move has not been made.\n\n{drawn}"


def _groups(moves: list[Move]) -> list[MoveGroup]:
    def variety(key: str) -> int:
        return len({repr(move[key]) for move in moves})

    shared = [key for key in moves[0] if all(key in move for move in moves)]
    choose = max(shared, key=variety)
    groups: dict[str, MoveGroup] = {}
    for move in moves:
        rest = {key: value for key, value in move.items() if key != choose}
        group = groups.setdefault(repr(rest), {"move": rest, "choose": choose, "from": []})
        group["from"].append(move[choose])
    return list(groups.values())
