"""How people and pairing programs write rounds, results and a missing opponent."""

import re
from typing import NamedTuple

WON, DRAWN, LOST, BOTH_LOST = "1-0", "draw", "0-1", "0-0"

_ROUND = re.compile(r"(?:r|rd|round)?\.? ?(\d{1,9})(?:[.,]\d*)*(?:e\+?0+)?", re.IGNORECASE)
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d{1,20})?e\+?0?[1-3]", re.IGNORECASE)
_DASHES = re.compile("[‐‑‒–—−:]")
_HALF = re.compile(r"1/2|0?[.,]50*|=")
_FORFEIT_MARK = re.compile(r"(?<=[01])\(?(?:forfeit|default|def|w/?o|ff?|k)\)?")
_PLAYED = {WON: WON, LOST: LOST, **dict.fromkeys(["½-½", "½", "draw", "drawn", "remis"], DRAWN)}
_FORFEITS = {
    **dict.fromkeys(["+/-", "+-", "+--", "x-f"], WON),
    **dict.fromkeys(["-/+", "-+", "--+", "f-x"], LOST),
    **dict.fromkeys(["-/-", "---", "f-f", BOTH_LOST], BOTH_LOST),
}
# With no opponent, one side's score is enough. The letters are those of FIDE's report files.
_ALONE = {
    **dict.fromkeys(["1", "+", "f", "u"], WON),
    "h": DRAWN,
    **dict.fromkeys(["0", "z"], BOTH_LOST),
}
_NO_RESULT = ("", "*", "-", "?")

# Swiss-Manager numbers a bye -1 and an unpaired round -2, and FIDE's files have 0000.
_ABSENCES = {
    WON: r"(?:full ?(?:point)? ?|1 ?(?:point)? ?|pairing allocated )?bye ?\d*|n a|no opponent"
    r"|spielfrei|freilos|exempt|descansa|descanso|0000|-1|",
    DRAWN: r"(?:half|½) ?(?:point)? ?bye|bye ½",
    BOTH_LOST: r"(?:zero|0) ?(?:point)? ?bye|not paired|unpaired|absent|withdrawn|-2",
}
_ABSENCES_OR_NAMES = {"free", "frei", "libre", "none", "nobody", "null", "na", "0"}


class Score(NamedTuple):
    outcome: str
    played: bool


def round_in(cell: str) -> int | None:
    """`2.1` is round 2, board 1. A spreadsheet may have made 12 into `1.2E+01`."""
    if _SCIENTIFIC.fullmatch(cell):
        return int(float(cell.replace(",", ".")))
    found = _ROUND.fullmatch(cell)
    return int(found[1]) if found else None


def is_no_result(cell: str) -> bool:
    return _plain(cell) in _NO_RESULT


def score_in(cell: str) -> Score | None:
    """From the first player's side."""
    written, marks = _FORFEIT_MARK.subn("", _plain(cell))
    if written in _PLAYED:
        return Score(_PLAYED[written], played=not marks)
    return Score(_FORFEITS[written], played=False) if written in _FORFEITS else None


def bye_score_in(cell: str, *, usual: str, is_second: bool) -> str | None:
    """From the side of whoever had no opponent, and who may be named in the second column."""
    written = _FORFEIT_MARK.sub("", _plain(cell))
    if written in _NO_RESULT or written == "bye":
        return usual
    if score := score_in(cell):
        swapped = {WON: LOST, LOST: WON} if is_second else {}
        return swapped.get(score.outcome, score.outcome)
    return _ALONE.get(written) or absence_in(cell)


def absence_in(cell: str) -> str | None:
    """If this stands for no opponent, what such a round is usually worth."""
    words = _words(cell)
    if not words and not _is_filler(cell):
        return None
    return next((worth for worth, marks in _ABSENCES.items() if re.fullmatch(marks, words)), None)


def may_be_absence(cell: str) -> bool:
    """Whether it is a word for no opponent that somebody could also be called."""
    return _words(cell) in _ABSENCES_OR_NAMES


def _plain(cell: str) -> str:
    written = _DASHES.sub("-", cell).replace(" ", "").rstrip(".").casefold()
    return re.sub(r"(?<=[01])[.,]0+\b", "", _HALF.sub("½", written))


def _words(cell: str) -> str:
    if cell in ("-1", "-2"):
        return cell
    return " ".join(re.findall(r"[^\W_]+", _HALF.sub("½", cell.casefold().strip("= "))))


def _is_filler(cell: str) -> bool:
    """Dashes and the like. A name that is all emoji has no letters either, and is no filler."""
    return not _DASHES.sub("", cell).strip("-_.*/=() ")
