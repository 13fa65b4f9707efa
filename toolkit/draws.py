"""Reading a replay's offers of a draw."""

from collections.abc import Mapping, Sequence
from typing import Any

from toolkit.shapes import DrawStep


def standing_offer(steps: Sequence[DrawStep], actions: Sequence[Mapping[str, Any]]) -> int | None:
    """The seat whose offer stood once these actions, and the steps up to the next, were made."""
    last = next((step for step in reversed(steps) if step["actionCount"] <= len(actions)), None)
    if last is None or last["type"] != "offer":
        return None
    is_declined = any(action["seat"] != last["seat"] for action in actions[last["actionCount"] :])
    return None if is_declined else last["seat"]
