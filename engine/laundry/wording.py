"""A turn's events as a line of history."""

from collections.abc import Sequence

from engine.cells import cell_name
from engine.laundry.constants import SIZE
from engine.phrases import Phrasebook
from engine.values import Json, Viewer


def _named(cell: str) -> str:
    return cell_name(int(cell), SIZE)


PHRASES = Phrasebook(nested=["who"], renamed={"cell": _named, "cells": _named})
_ = PHRASES.add

_SEAT, _OPPONENT = _("seat %(seat)s"), _("opponent")
# Each is said of the reader and of another, because most languages word those two differently.
_OF_A_SEAT = {
    "move": (_("you played cell %(cell)s"), _("%(who)s played cell %(cell)s")),
    "pass": (_("you had no cat, and passed"), _("%(who)s had no cat, and passed")),
    "timeout": (_("you ran out of time"), _("%(who)s ran out of time")),
    "resign": (_("you resigned"), _("%(who)s resigned")),
    "target": (_("you reached the target and won"), _("%(who)s reached the target and won")),
    "limit": (_("you won on points at the limit"), _("%(who)s won on points at the limit")),
    "resignation": (_("you won"), _("%(who)s won")),
}
_OF_THE_GAME = {
    "figure": _("%(name)s on %(cells)s for %(points)s"),
    "spin_cycle": _("a score reached %(at)s, and Spin Cycle began"),
    "new_load": _("a new load came in, after six turns with no score"),
    "end": _("the limit is reached, and the game is drawn"),
}
_FIGURES = (_("square"), _("diamond"), _("cross"))


def who(seat: int, viewer: Viewer) -> str:
    if viewer is None:
        return _SEAT % {"seat": seat}
    return "you" if seat == viewer else _OPPONENT


def describe(events: Sequence[Json], viewer: Viewer) -> str:
    return "; ".join(_clause(event, viewer) for event in events if event["type"] != "recycle")


def _clause(event: Json, viewer: Viewer) -> str:
    kind, seat = event["type"], event.get("seat", 0)
    if kind == "end" and event["winner"] is not None:
        kind, seat = event["reason"], event["winner"]
    if kind in _OF_THE_GAME:
        return _OF_THE_GAME[kind] % {**event, "cells": ", ".join(map(str, event.get("cells", ())))}
    return _OF_A_SEAT[kind][seat != viewer] % {**event, "who": who(seat, viewer)}
