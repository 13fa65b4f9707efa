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
_SENTENCES = {
    "resigned": "Seat {seat} resigned.",
    "out_of_time": "Seat {seat} ran out of time three turns in a row.",
    "no_show": "Seat {seat} never moved, and ran out of time.",
    "abandoned": "Seat {seat} left the game for a week.",
    "withdrawn": "Seat {seat} was withdrawn.",
    "disqualified": "Seat {seat} was disqualified.",
    "deleted": "Seat {seat}'s account was deleted.",
    "aborted": "Seat {seat} aborted the game.",
    "missed_first_turn": "Seat {seat} missed its first turn.",
    "stopped": "Staff stopped the game.",
    "cancelled": "The tournament was cancelled.",
    "deserted": "Only house bots were left, so the scores decided.",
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


def endings_as_text(endings: Sequence[Ending]) -> list[str]:
    sentences = (_SENTENCES.get(ending["cause"], "").format(**ending) for ending in endings)
    return list(dict.fromkeys(filter(None, sentences)))
