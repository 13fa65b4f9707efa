"""A turn's events as a line of history."""

from collections.abc import Sequence

from engine.values import Json, Viewer

_PLAIN = {
    "move": "{who} played cell {cell}",
    "pass": "{who} had no cat, and passed",
    "timeout": "{who} ran out of time",
    "resign": "{who} resigned",
    "spin_cycle": "a score reached {at}, and Spin Cycle began",
    "new_load": "a new load came in, after six turns with no score",
}
_ENDINGS = {
    "target": "reached the target and won",
    "limit": "won on points at the limit",
    "resignation": "won",
}


def who(seat: int, viewer: Viewer) -> str:
    if viewer is None:
        return f"seat {seat}"
    return "you" if seat == viewer else "opponent"


def describe(events: Sequence[Json], viewer: Viewer) -> str:
    line = "; ".join(_clause(event, viewer) for event in events if event["type"] != "recycle")
    return line[:1].upper() + line[1:]


def _clause(event: Json, viewer: Viewer) -> str:
    if event["type"] == "figure":
        return f"{event['name']} on {', '.join(map(str, event['cells']))} for {event['points']}"
    if event["type"] != "end":
        return _PLAIN[event["type"]].format(who=who(event.get("seat", 0), viewer), **event)
    if event["winner"] is None:
        return "the limit is reached, and the game is drawn"
    return f"{who(event['winner'], viewer)} {_ENDINGS[event['reason']]}"
