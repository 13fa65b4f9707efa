"""A turn's `endings` in words. The rules know only of resigning, whatever made a seat leave."""

import re
from collections.abc import Sequence

from toolkit.shapes import Ending

_RESIGNING = re.compile(r"\bresign(s|ed)\b")
# Ultimate's history is in the present tense, and the other games' in the past.
_INSTEAD_OF_RESIGNING = {
    "out_of_time": ("runs out of time, and forfeits", "ran out of time, and forfeited"),
    "no_show": ("runs out of time, and forfeits", "ran out of time, and forfeited"),
    "abandoned": ("abandons the game", "abandoned the game"),
    "withdrawn": ("forfeits by withdrawal", "forfeited by withdrawal"),
    "disqualified": ("forfeits by disqualification", "forfeited by disqualification"),
    "deleted": ("leaves the site", "left the site"),
    "unrecorded": ("forfeits", "forfeited"),
}


def with_causes(lines: Sequence[str], action_count: int, endings: Sequence[Ending]) -> list[str]:
    """Lines of history that end at `action_count`, in which each leaver has its true cause."""
    told = list(lines)
    for ending in endings:
        index = len(told) - 1 - (action_count - ending["actionCount"])
        tenses = _INSTEAD_OF_RESIGNING.get(ending["cause"])
        if ending["type"] != "resign" or not tenses or not 0 <= index < len(told):
            continue
        if found := _RESIGNING.search(told[index]):
            told[index] = told[index].replace(found[0], tenses[found[1] == "ed"], 1)
    return told
