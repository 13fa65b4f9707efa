"""An action's events as a line of history. It gets only the events that its reader may know."""

from collections.abc import Sequence

from engine.tactics import constants
from engine.values import Json, Viewer

_PLAIN = {
    "start": "the game begins",
    "mine": "{who} laid a mine on {square}",
    "hidden": "{who} took a hidden action",
    "lockdown": "{whose} anchor locked down the squares around {square}",
    "overclock": "{who} overclocked",
    "pass": "{who} passed",
    "timeout": "{who} ran out of time",
    "resign": "{who} resigned",
    "death": "it died",
    "explosion": "{whose} mine went off on {square}",
    "claim": "{who} claimed the node on {square}",
    "shield": "{whose} {piece} gained a shield",
    "teleport": "{whose} {piece} was carried to {to}",
    "domination": f"{{whose}} domination count is {{count}} of {constants.DOMINATION_TURNS}",
}
_LOSSES = {"shield": " and lost its shield", "nothing": " but is vital, and lost nothing"}
_ENDINGS = {
    "checkmate": "won by checkmate",
    "attrition": "won by attrition",
    "domination": "won by domination",
    "limit": "won on points at the turn limit",
    "resignation": "won",
}


def describe(events: Sequence[Json], viewer: Viewer) -> str:
    line = "; ".join(_clause(event, viewer) for event in events)
    return line[:1].upper() + line[1:]


def who(seat: int, viewer: Viewer) -> str:
    if viewer is None:
        return f"seat {seat}"
    return "you" if seat == viewer else "the enemy"


def whose(seat: int, viewer: Viewer) -> str:
    if viewer is None:
        return f"seat {seat}'s"
    return "your" if seat == viewer else "enemy"


def _clause(event: Json, viewer: Viewer) -> str:
    kind = event["type"]
    if kind == "end":
        if event["winner"] is None:
            return "the turn limit is reached, and the game is drawn"
        return f"{who(event['winner'], viewer)} {_ENDINGS[event['reason']]}"
    seat = event.get("seat", 0)
    subject, owner = who(seat, viewer), whose(seat, viewer)
    if kind == "buy":
        return f"{subject} {_shopping(event)}"
    if kind == "move":
        return f"{owner} {event['piece']} {_path(event)}"
    if kind == "hit":
        loss = _LOSSES.get(event["takes"], "")
        return f"{owner} {event['piece']} was hit on {event['square']}{loss}"
    return _PLAIN[kind].format(who=subject, whose=owner, **event)


def _shopping(event: Json) -> str:
    if "items" not in event:
        return "finished buying"
    if event.get("timeout"):
        return "ran out of time, and bought nothing"
    return f"bought {', '.join(event['items']) or 'nothing'}"


def _path(event: Json) -> str:
    origin, end = event["from"], event["to"]
    if origin is None:
        return f"appeared on {end}"
    if end is None:
        return f"vanished from {origin}"
    early = f" (stopped short of {event['aimed']})" if "aimed" in event else ""
    if origin == end:
        return f"attacked from {origin}{early}"
    return f"{origin}→{event['reached'] or end}{early}"
