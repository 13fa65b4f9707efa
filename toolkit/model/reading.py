"""What a model's reply says: its last move, its memo, and the words around them."""

import json
import re
from typing import NamedTuple, get_args

import engine
from engine.values import Move
from toolkit.model.memos import without_labelled

MOST_CHARACTERS_READ = 64 * 1024
"""Counted from the end, where the move is."""

_OPENING = re.compile(r"""\{\s*+["']?(\w++)["']?\s*+:""")
_EMPTY_FENCE = re.compile(r"```\w*+\s*+```")


class Reading(NamedTuple):
    move: Move | None
    """As the model wrote it. Whether it is legal is for the referee to say."""
    words: str
    """Less the move and every memo, since they may be published."""


def read_reply(reply: str, game: str) -> Reading:
    # What a model writes between <think> tags is not yet its answer.
    start = max(reply.rfind("</think>"), len(reply) - MOST_CHARACTERS_READ, 0)
    answer = reply[start:].partition("<think>")[0]
    move, span = _last_move(answer, _move_keys(game))
    words = reply[: start + span.start] + reply[start + span.stop :]
    return Reading(move, _EMPTY_FENCE.sub("", without_labelled(words)).strip())


def _move_keys(game: str) -> set[str]:
    forms = engine.games[game].shapes.move
    return {key for form in get_args(forms) or [forms] for key in form.__annotations__}


def _last_move(answer: str, keys: set[str]) -> tuple[Move | None, range]:
    move, span, decoder = None, range(0), json.JSONDecoder()
    for opening in _OPENING.finditer(answer):
        if opening.start() in span:
            continue
        try:
            found, end = decoder.raw_decode(answer, opening.start())
        except (ValueError, RecursionError):
            # A last move that is garbled must not bring back one that the model decided against.
            if opening[1] in {*keys, "memo", "reasoning"}:
                move, span = None, range(0)
        else:
            if keys & found.keys():
                move, span = found, range(opening.start(), end)
    return move, span
