"""Ranks a file of results from anywhere: `round,a,b,result`."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.names import name_key
from common.errors import Refusal, malformed
from tournaments.rules.standings import POINTS, Result, Standing, by_strength_of_schedule, tally
from tournaments.sheets import notation
from tournaments.sheets.reading import USUAL_ENCODING, Row, fault_on, on_line, read_rows
from tournaments.sheets.similar_names import similar_pairs

COLUMNS = {
    "round": ("rd", "rd.", "rnd"),
    "a": ("white", "white player", "white name", "player a", "player 1", "player1"),
    "b": ("black", "black player", "black name", "player b", "player 2", "player2"),
    "result": ("res", "res."),
}
MOST_ROUNDS = 1000
MOST_WARNINGS = 50


class Ranking(NamedTuple):
    table: list[tuple[str, Standing]]
    """Names and standings, best first."""
    warnings: list[str]


class _Field:
    """The players of a file, numbered as they appear, and the line of each of their rounds."""

    def __init__(self, rows: list[Row]) -> None:
        self.ever_first = {name_key(row.cells["a"]) for row in rows}
        self.taken_for_nobody: dict[str, int] = {}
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

    def absence(self, name: str, line: int) -> str | None:
        """What the round is usually worth, if `name` stands for no opponent."""
        if notation.may_be_absence(name) and name_key(name) not in self.ever_first:
            self.taken_for_nobody.setdefault(name, line)
            return notation.WON
        return notation.absence_in(name)

    def warnings(self) -> Iterator[str]:
        for name, line in self.taken_for_nobody.items():
            yield on_line(line, _("“%s” is read as no opponent, and not as a player.") % name)
        for pair in similar_pairs(self.names, self.lines):
            (earlier, first_line), (later, line) = (
                (self.names[key], min(self.lines[key].values())) for key in pair
            )
            message = _("“%(later)s” may be “%(earlier)s”, of line %(line)d. Both are ranked.")
            yield on_line(line, message % {"later": later, "earlier": earlier, "line": first_line})


def rank_file(content: bytes, encoding: str = USUAL_ENCODING) -> Ranking:
    """Whoever is missing from the last rounds has withdrawn."""
    rows = read_rows(content, COLUMNS, encoding)
    if not rows:
        raise malformed(_("There are no results below the header."))
    field, results, numbers, unfinished = _Field(rows), [], set(), set()
    last_rounds: dict[int, int] = {}
    for row in rows:
        result = _result_of(row, field)
        if result.b is None and not POINTS[result.outcome][0]:
            continue  # A round with no opponent and no points is one that the player missed.
        numbers.add(result.round)
        for key in (result.a, result.b):
            if key is not None:
                last_rounds[key] = max(result.round, last_rounds.get(key, 0))
        if result.outcome:
            results.append(result)
        else:
            unfinished.add(result.round)
    closed = numbers - unfinished
    # A round that is only paired must move nothing, so its bye waits too.
    begun = {each.round for each in results if each.b is not None} | closed
    # The lot must not depend on the order of rows.
    lots = {key: int.from_bytes(sha256(name.encode()).digest()) for name, key in field.keys.items()}
    table = tally(
        lots,
        [each for each in results if each.round in begun],
        rounds=len(begun),
        closed_rounds=closed,
        withdrew_after=last_rounds,
    )
    named = [(field.names[row.key], row) for row in by_strength_of_schedule(table, lots)]
    return Ranking(named, list(islice(field.warnings(), MOST_WARNINGS)))


def _round_of(row: Row) -> int:
    number = notation.round_in(row.cells["round"])
    if number is None or not 1 <= number <= MOST_ROUNDS:
        message = _("the round is “%(round)s”, and must be a number from 1 to %(most)d.")
        raise fault_on(row.line, message % {"round": row.cells["round"][:40], "most": MOST_ROUNDS})
    return number


def _result_of(row: Row, field: _Field) -> Result:
    """Its outcome is empty for a match with no result yet."""
    number, written = _round_of(row), row.cells["result"]
    first, second = row.cells["a"], row.cells["b"]
    no_first, no_second = field.absence(first, row.line), field.absence(second, row.line)
    if no_first and no_second:
        raise fault_on(row.line, _("it names no player."))
    if usual := no_first or no_second:
        outcome = notation.bye_score_in(written, usual=usual, is_second=bool(no_first))
        if not first and (outcome is None or not POINTS[outcome][0]):
            raise fault_on(row.line, _("column a has no name. For a bye, leave b empty."))
        if outcome is None:
            raise _unknown_result(row)
        player = field.seat(second if no_first else first, number, row.line)
        return Result(number, player, None, outcome)
    a, b = field.seat(first, number, row.line), field.seat(second, number, row.line)
    if notation.is_no_result(written):
        return Result(number, a, b, "")
    if score := notation.score_in(written):
        return Result(number, a, b, score.outcome, score.played)
    raise _unknown_result(row)


def _unknown_result(row: Row) -> Refusal:
    message = _("the result is “%s”, and must be 1-0, 0-1 or draw.")
    return fault_on(row.line, message % row.cells["result"][:40])
