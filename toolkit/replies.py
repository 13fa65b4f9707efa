"""Finding the move in what an agent answered."""

import json
import re

from engine import IllegalMove
from engine.values import Move
from toolkit.commentary import without_commentary
from toolkit.decoding import text_of

MOST_REPLY_BYTES = 256 * 1024
"""The longest reasoning and memo take 120 kB, if each character is an emoji that JSON escapes."""
# Possessive: giving letters back would take minutes over a long fence that is never closed.
_FENCED = re.compile(r"```[a-zA-Z]*+(.*?)```", re.DOTALL)


def reply_text(body: bytes) -> str:
    """A stray byte is spelt out, so that one in the prose around a move doesn't cost the turn."""
    return text_of(body, errors="backslashreplace")


def move_in(reply: str) -> Move | None:
    """The reply itself if it is a JSON object, or else the object fenced in its markdown.

    Prose is never searched. A move may be repeated, but several different ones raise IllegalMove.
    Whether the object is a move at all is for the rules to say: they call it `malformed` if not.
    """
    if (whole := _object_in(reply)) is not None:
        return whole
    fenced = [move for block in _FENCED.findall(reply) if (move := _object_in(block)) is not None]
    bare = (without_commentary(move) | {"nonce": None} for move in fenced)
    if len({json.dumps(move, sort_keys=True) for move in bare}) > 1:
        raise IllegalMove("several_moves", "The reply fences different moves. Send only one.")
    return fenced[0] if fenced else None


def _object_in(text: str) -> Move | None:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None
