"""A turn's `endings` in words. The rules know only of resigning, whatever made a seat leave."""

import re
from collections.abc import Sequence

from engine.phrases import gettext_noop as _
from toolkit.shapes import Ending

_RESIGNING = re.compile(r"\bresign(s|ed)\b")
# Ultimate's history is in the present. The others' is in the past, of a seat or of the reader.
_OUT_OF_TIME = (
    _("%(seat)s runs out of time, and forfeits"),
    _("%(who)s ran out of time, and forfeited"),
    _("you ran out of time, and forfeited"),
)
_INSTEAD_OF_RESIGNING = {
    "out_of_time": _OUT_OF_TIME,
    "no_show": _OUT_OF_TIME,
    "abandoned": (
        _("%(seat)s abandons the game"),
        _("%(who)s abandoned the game"),
        _("you abandoned the game"),
    ),
    "left": (
        _("%(seat)s leaves, and forfeits"),
        _("%(who)s left, and forfeited"),
        _("you left, and forfeited"),
    ),
    "withdrawn": (
        _("%(seat)s forfeits by withdrawal"),
        _("%(who)s forfeited by withdrawal"),
        _("you forfeited by withdrawal"),
    ),
    "disqualified": (
        _("%(seat)s forfeits by disqualification"),
        _("%(who)s forfeited by disqualification"),
        _("you forfeited by disqualification"),
    ),
    "deleted": (_("%(seat)s leaves the site"), _("%(who)s left the site"), _("you left the site")),
    "unrecorded": (_("%(seat)s forfeits"), _("%(who)s forfeited"), _("you forfeited")),
}
CLAUSES = [clause for clauses in _INSTEAD_OF_RESIGNING.values() for clause in clauses]
"""What a line may hold beside its game's own phrases."""


def with_causes(lines: Sequence[str], action_count: int, endings: Sequence[Ending]) -> list[str]:
    """Lines of history that end at `action_count`, in which each leaver has its true cause."""
    told = list(lines)
    for ending in endings:
        index = len(told) - 1 - (action_count - ending["actionCount"])
        tenses = _INSTEAD_OF_RESIGNING.get(ending["cause"])
        if ending["type"] != "resign" or not tenses or not 0 <= index < len(told):
            continue
        if found := _RESIGNING.search(told[index]):
            deed = tenses[found[1] == "ed"].partition(" ")[2]
            told[index] = told[index].replace(found[0], deed, 1)
    return told
