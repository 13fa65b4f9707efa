"""One action's events, as a line of history."""

from collections.abc import Iterable, Sequence

from engine.cells import cell_name
from engine.ultimate.names import SEATS, counted, macro_name, special_name
from engine.values import Json

_PHRASES = {
    "standard": "{seat} plays {cell}",
    "placement": "{seat} starts a relay from {cell}",
    "anchor": "{seat} anchors {cell}",
    "overwrite": "{seat} overwrites {cell}",
    "sandwich": "{seat} sandwiches from {cell}",
    "push": "{seat} pushes {cell} {direction}",
    "gravity": "{seat} turns gravity {direction}",
    "nuke": "{seat} arms a nuke on macro {macro}",
    "emp": "{seat} fires an EMP at macro {macro}",
    "timeout": "{seat} runs out of time",
    "resignation": "{seat} resigns",
    "defused": "{seat}'s nuke is defused",
    "claim": "{seat} claims macro {macro}",
    "closed": "macro {macro} closes",
    "line": "{seat} makes a line",
    "detonation": "{seat}'s nuke hits macro {macro}",
}
"""Events that are neither here nor in `_phrase` go without saying."""


def describe(events: Sequence[Json]) -> str:
    width = events[0]["width"]
    return "; ".join(phrase for event in events if (phrase := _phrase(event, width)))


def _phrase(event: Json, width: int) -> str:
    def names(cells: Iterable[int]) -> str:
        return ", ".join(cell_name(cell, width) for cell in cells)

    kind = event["type"]
    seat = SEATS[event["seat"]] if "seat" in event else ""
    cell = cell_name(event["cell"], width) if "cell" in event else ""
    macro = macro_name(event["macro"], width) if "macro" in event else ""
    match event:
        case {"intercepted": True}:
            using = "" if kind == "standard" else f" with {special_name(kind)}"
            return f"{seat} tries the suspect on {cell}{using}"
        case {"type": "dictator", "sentences": sentences}:
            terms = " and ".join(
                f"{SEATS[int(other)]} to macro {'/'.join(macro_name(m, width) for m in macros)}"
                for other, macros in sorted(sentences.items())
            )
            return f"{seat} plays {cell} and sentences {terms}"
        case {"type": "mirror", "ascension": True}:
            return f"{seat} ascends on {cell}"
        case {"type": "mirror", "cells": [one, other]}:
            return f"{seat} mirrors {names([one])} and {names([other])}"
        case {"type": "bait", "cells": suspects}:
            which = f" (it is {cell})" if cell else ""
            return f"{seat} hides a bait among {names(suspects)}{which}"
        case {"type": "flip", "cells": flipped} if len(flipped) > 1:
            return f"{counted(len(flipped), 'marker')} flip"
        case {"type": "snap_back", "cells": taken}:
            return f"{seat}'s bait snaps back and takes {counted(len(taken), 'cell')}"
        case {"type": "decoy_vanished", "cells": gone}:
            return f"{names(gone)} {'was a decoy' if len(gone) == 1 else 'were decoys'}"
        case {"type": "detonation", "lostBy": int(loser)}:
            return f"{seat}'s nuke hits macro {macro}, and {SEATS[loser]} loses it"
    return _PHRASES.get(kind, "").format(
        seat=seat, cell=cell, macro=macro, direction=event.get("direction")
    )
