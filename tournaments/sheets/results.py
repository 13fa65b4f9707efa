"""Ranks a file of results from anywhere: `round,a,b,result`."""

import re
from hashlib import sha256

from django.utils.translation import gettext as _

from accounts.names import name_key
from common.errors import malformed
from tournaments.rules.standings import Result, Standing, rank
from tournaments.sheets.reading import Row, fault_on, read_rows

COLUMNS = ("round", "a", "b", "result")
MOST_ROUNDS = 1000
_DRAWS = ("draw", "½-½", "1/2-1/2", "0.5-0.5", "0,5-0,5", "=")
_PLAYED = {"1-0": "1-0", "0-1": "0-1", **dict.fromkeys(_DRAWS, "draw")}
_NO_SHOWS = {"+/-": "1-0", "-/+": "0-1", "-/-": "0-0", "0-0": "0-0"}
_ROUND = re.compile(r"(?:r|round)? ?(\d+(?:[.,]\d*)?(?:e\+?\d+)?)", re.IGNORECASE)
_DASHES = re.compile("[‐‑‒–—−:]")


class _Field:
    """The players of a file, numbered as they appear, and the line of each of their rounds."""

    def __init__(self) -> None:
        self.keys: dict[str, int] = {}
        self.names: list[str] = []
        self.lines: list[dict[int, int]] = []

    def seat(self, name: str, number: int, line: int) -> int:
        key = self.keys.setdefault(name_key(name).rstrip("."), len(self.keys))
        if key == len(self.names):
            self.names.append(name)
            self.lines.append({})
        if earlier := self.lines[key].get(number):
            message = _("%(name)s is already in round %(round)d, on line %(line)d.")
            raise fault_on(line, message % {"name": name, "round": number, "line": earlier})
        self.lines[key][number] = line
        return key


def rank_file(content: bytes) -> list[tuple[str, Standing]]:
    """Names and standings, best first. Whoever is missing from the last rounds has withdrawn."""
    field, results, numbers, unfinished = _Field(), [], set(), set()
    for row in read_rows(content, COLUMNS):
        number = _round_of(row)
        numbers.add(number)
        if result := _result_of(row, number, field):
            results.append(result)
        else:
            unfinished.add(number)
    if not numbers:
        raise malformed(_("There are no results below the header."))
    closed = numbers - unfinished
    # A round that is only paired must move nothing, so its bye waits too.
    begun = {each.round for each in results if each.b is not None} | closed
    # The lot must not depend on the order of rows.
    lots = {key: int.from_bytes(sha256(name.encode()).digest()) for name, key in field.keys.items()}
    table = rank(
        lots,
        [each for each in results if each.round in begun],
        rounds=len(begun),
        closed_rounds=closed,
        withdrew_after={key: max(lines) for key, lines in enumerate(field.lines)},
    )
    return [(field.names[standing.key], standing) for standing in table]


def _round_of(row: Row) -> int:
    found = _ROUND.fullmatch(row.cells["round"])
    number = float(found[1].replace(",", ".")) if found else 0.0
    if not (1 <= number <= MOST_ROUNDS and number.is_integer()):
        message = _("the round is “%(round)s”, and must be a number from 1 to %(most)d.")
        raise fault_on(row.line, message % {"round": row.cells["round"][:40], "most": MOST_ROUNDS})
    return int(number)


def _result_of(row: Row, number: int, field: _Field) -> Result | None:
    """None for a match with no result yet."""
    if not row.cells["a"]:
        raise fault_on(row.line, _("column a has no name. For a bye, leave b empty."))
    a = field.seat(row.cells["a"], number, row.line)
    b = field.seat(row.cells["b"], number, row.line) if row.cells["b"] else None
    written = _DASHES.sub("-", row.cells["result"]).replace(" ", "").rstrip(".").casefold()
    if b is None and written in ("", "bye"):
        return Result(number, a, None, "1-0")
    if written in ("", "*"):
        return None
    if outcome := _PLAYED.get(written) or _NO_SHOWS.get(written):
        return Result(number, a, b, outcome, played=written in _PLAYED)
    message = _("the result is “%s”, and must be 1-0, 0-1 or draw.")
    raise fault_on(row.line, message % row.cells["result"][:40])
