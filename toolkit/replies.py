"""Finding the move in what an agent answered."""

import json
import re

from engine.values import Move

MOST_REPLY_BYTES = 64 * 1024
# Possessive: giving letters back would take minutes over a long fence that is never closed.
_FENCED = re.compile(r"```[a-zA-Z]*+(.*?)```", re.DOTALL)


def move_in(reply: str) -> Move | None:
    """The reply itself if it is a JSON object, or else the only object fenced in its markdown.

    Prose is never searched, and nothing is guessed among several. Whether the object is a move at
    all is for the rules to say: they call it `malformed` if not.
    """
    text = reply.removeprefix("\ufeff")
    if (whole := _object_in(text)) is not None:
        return whole
    fenced = [move for block in _FENCED.findall(text) if (move := _object_in(block)) is not None]
    return fenced[0] if len(fenced) == 1 else None


def _object_in(text: str) -> Move | None:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None
