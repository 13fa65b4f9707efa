"""One action's events, as a line of history."""

from collections.abc import Iterable, Sequence

from engine.cells import cell_name
from engine.phrases import Phrasebook
from engine.ultimate.names import SEATS, macro_name, special_name
from engine.values import Json

PHRASES = Phrasebook(nested=["terms"])
_ = PHRASES.add

_CLAUSES = {
    "standard": _("%(seat)s plays %(cell)s"),
    "placement": _("%(seat)s starts a relay from %(cell)s"),
    "anchor": _("%(seat)s anchors %(cell)s"),
    "overwrite": _("%(seat)s overwrites %(cell)s"),
    "sandwich": _("%(seat)s sandwiches from %(cell)s"),
    "push": _("%(seat)s pushes %(cell)s %(direction)s"),
    "gravity": _("%(seat)s turns gravity %(direction)s"),
    "nuke": _("%(seat)s arms a nuke on macro %(macro)s"),
    "emp": _("%(seat)s fires an EMP at macro %(macro)s"),
    "dictator": _("%(seat)s plays %(cell)s and sentences %(terms)s"),
    "ascension": _("%(seat)s ascends on %(cell)s"),
    "mirrored": _("%(seat)s mirrors %(one)s and %(other)s"),
    "bait": _("%(seat)s hides a bait among %(cells)s"),
    "own_bait": _("%(seat)s hides a bait among %(cells)s (it is %(cell)s)"),
    "tried": _("%(seat)s tries the suspect on %(cell)s"),
    "tried_with": _("%(seat)s tries the suspect on %(cell)s with %(special)s"),
    "timeout": _("%(seat)s runs out of time"),
    "resignation": _("%(seat)s resigns"),
    "flips": _("%(count)s markers flip"),
    "snap_back": _("%(seat)s's bait snaps back and takes %(count)s cells"),
    "snap_back_on_one": _("%(seat)s's bait snaps back and takes 1 cell"),
    "decoy_vanished": _("%(cells)s were decoys"),
    "one_decoy_vanished": _("%(cells)s was a decoy"),
    "defused": _("%(seat)s's nuke is defused"),
    "claim": _("%(seat)s claims macro %(macro)s"),
    "closed": _("macro %(macro)s closes"),
    "line": _("%(seat)s makes a line"),
    "detonation": _("%(seat)s's nuke hits macro %(macro)s"),
    "macro_lost": _("%(seat)s's nuke hits macro %(macro)s, and %(loser)s loses it"),
}
"""An event that has no clause here is left out of the history."""

_TERM = _("%(seat)s to macro %(macros)s")
_ANOTHER_TERM = _("%(terms)s and %(seat)s to macro %(macros)s")
# Nothing reads this: listing the names is what adds them to the phrasebook.
_DIRECTIONS_TIERS_AND_SPECIALS = (
    *(_("up"), _("down"), _("left"), _("right"), _("utility"), _("tactical"), _("spectacle")),
    *(_("Anchor"), _("Dictator"), _("Placement"), _("EMP"), _("Push"), _("Overwrite")),
    *(_("Sandwich"), _("Bait"), _("Mirror"), _("Nuke"), _("Gravity")),
)


def describe(events: Sequence[Json]) -> str:
    width = events[0]["width"]
    return "; ".join(clause for event in events if (clause := _clause(event, width)))


def _clause(event: Json, width: int) -> str:
    def names(cells: Iterable[int]) -> str:
        return ", ".join(cell_name(cell, width) for cell in cells)

    kind, facts = event["type"], {"direction": event.get("direction")}
    facts["seat"] = SEATS[event["seat"]] if "seat" in event else ""
    facts["cell"] = cell_name(event["cell"], width) if "cell" in event else ""
    facts["macro"] = macro_name(event["macro"], width) if "macro" in event else ""
    match event:
        case {"intercepted": True}:
            facts["special"] = special_name(kind)
            kind = "tried" if kind == "standard" else "tried_with"
        case {"type": "dictator", "sentences": sentences}:
            facts["terms"] = _terms(sentences, width)
        case {"type": "mirror", "ascension": True}:
            kind = "ascension"
        case {"type": "mirror", "cells": [one, other]}:
            kind, facts["one"], facts["other"] = "mirrored", names([one]), names([other])
        case {"type": "bait", "cells": suspects}:
            kind, facts["cells"] = "own_bait" if "cell" in event else kind, names(suspects)
        case {"type": "flip", "cells": flipped} if len(flipped) > 1:
            kind, facts["count"] = "flips", len(flipped)
        case {"type": "snap_back", "cells": taken}:
            kind, facts["count"] = "snap_back_on_one" if len(taken) == 1 else kind, len(taken)
        case {"type": "decoy_vanished", "cells": gone}:
            kind, facts["cells"] = "one_decoy_vanished" if len(gone) == 1 else kind, names(gone)
        case {"type": "detonation", "lostBy": int(loser)}:
            kind, facts["loser"] = "macro_lost", SEATS[loser]
    return _CLAUSES.get(kind, "") % facts


def _terms(sentences: Json, width: int) -> str:
    terms = ""
    for seat, macros in sorted(sentences.items()):
        named = "/".join(macro_name(macro, width) for macro in macros)
        facts = {"terms": terms, "seat": SEATS[int(seat)], "macros": named}
        terms = (_ANOTHER_TERM if terms else _TERM) % facts
    return terms
