"""An action's events as a line of history. It gets only the events that its reader may know."""

from collections.abc import Sequence

from engine.phrases import Phrasebook
from engine.tactics import constants
from engine.values import Json, Viewer

PHRASES = Phrasebook(nested=["who", "owned"])
_ = PHRASES.add

_SEAT, _ENEMY = _("seat %(seat)s"), _("the enemy")
_SEATS, _YOURS, _ENEMYS = _("seat %(seat)s's %(thing)s"), _("your %(thing)s"), _("enemy %(thing)s")
# Each is said of the reader and of another, because most languages word those two differently.
_OF_A_SEAT = {
    "bought": (_("you bought %(items)s"), _("%(who)s bought %(items)s")),
    "bought_late": (
        _("you ran out of time, and bought nothing"),
        _("%(who)s ran out of time, and bought nothing"),
    ),
    "buy": (_("you finished buying"), _("%(who)s finished buying")),
    "mine": (_("you laid a mine on %(square)s"), _("%(who)s laid a mine on %(square)s")),
    "hidden": (_("you took a hidden action"), _("%(who)s took a hidden action")),
    "overclock": (_("you overclocked"), _("%(who)s overclocked")),
    "pass": (_("you passed"), _("%(who)s passed")),
    "timeout": (_("you ran out of time"), _("%(who)s ran out of time")),
    "resign": (_("you resigned"), _("%(who)s resigned")),
    "claim": (_("you claimed the node on %(square)s"), _("%(who)s claimed the node on %(square)s")),
    "by_checkmate": (_("you won by checkmate"), _("%(who)s won by checkmate")),
    "by_attrition": (_("you won by attrition"), _("%(who)s won by attrition")),
    "by_domination": (_("you won by domination"), _("%(who)s won by domination")),
    "by_limit": (
        _("you won on points at the turn limit"),
        _("%(who)s won on points at the turn limit"),
    ),
    "by_resignation": (_("you won"), _("%(who)s won")),
}
_OF_A_THING = {
    "start": _("the game begins"),
    "end": _("the turn limit is reached, and the game is drawn"),
    "appeared": _("%(owned)s appeared on %(to)s"),
    "vanished": _("%(owned)s vanished from %(from)s"),
    "attacked": _("%(owned)s attacked from %(from)s"),
    "attacked_short": _("%(owned)s attacked from %(from)s (stopped short of %(aimed)s)"),
    "moved": _("%(owned)s %(from)s→%(reached)s"),
    "moved_short": _("%(owned)s %(from)s→%(reached)s (stopped short of %(aimed)s)"),
    "hit": _("%(owned)s was hit on %(square)s"),
    "hit_shield": _("%(owned)s was hit on %(square)s and lost its shield"),
    "hit_nothing": _("%(owned)s was hit on %(square)s but is vital, and lost nothing"),
    "death": _("it died"),
    "lockdown": _("%(owned)s locked down the squares around %(square)s"),
    "explosion": _("%(owned)s went off on %(square)s"),
    "shield": _("%(owned)s gained a shield"),
    "teleport": _("%(owned)s was carried to %(to)s"),
    "domination": _("%(owned)s count is %(count)s of %(most)s"),
}
_THINGS = {"lockdown": _("anchor"), "explosion": _("mine"), "domination": _("domination")}
_NO_ITEMS = _("nothing")
# Nothing reads this: listing the names is what adds them to the phrasebook.
_PIECES_AND_ITEMS = (
    *(_("blade-1"), _("blade-2"), _("blade-3"), _("nexus"), _("phantom")),
    *(_("extra_blade"), _("overclock"), _("scout"), _("fortify"), _("fortify:anchor")),
    *(_("fortify:blade-1"), _("fortify:blade-2"), _("fortify:nexus"), _("fortify:phantom")),
)


def describe(events: Sequence[Json], viewer: Viewer) -> str:
    return "; ".join(_clause(event, viewer) for event in events)


def _clause(event: Json, viewer: Viewer) -> str:
    kind, seat = _kind_of(event), event.get("winner", event.get("seat"))
    if kind in _OF_A_SEAT:
        who = _SEAT % {"seat": seat} if viewer is None else _ENEMY
        items = ", ".join(event.get("items", ())) or _NO_ITEMS
        return _OF_A_SEAT[kind][seat != viewer] % {**event, "who": who, "items": items}
    whose = _SEATS if viewer is None else _YOURS if seat == viewer else _ENEMYS
    return _OF_A_THING[kind] % {
        **event,
        "owned": whose % {"seat": seat, "thing": _THINGS.get(kind) or event.get("piece")},
        "reached": event.get("reached") or event.get("to"),
        "most": constants.DOMINATION_TURNS,
    }


def _kind_of(event: Json) -> str:
    match event:
        case {"type": "move", "from": None}:
            return "appeared"
        case {"type": "move", "to": None}:
            return "vanished"
        case {"type": "move", "from": origin, "to": end}:
            return ("attacked" if origin == end else "moved") + "_short" * ("aimed" in event)
        case {"type": "hit", "takes": "shield" | "nothing" as taken}:
            return f"hit_{taken}"
        case {"type": "buy", "items": list()}:
            return "bought_late" if event.get("timeout") else "bought"
        case {"type": "end", "winner": int(), "reason": reason}:
            return f"by_{reason}"
    kind: str = event["type"]
    return kind
