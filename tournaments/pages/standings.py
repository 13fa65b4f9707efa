"""The table and the cross-table, ready for their templates."""

from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.utils.translation import gettext as _

from tournaments.formats.interface import Figure, added
from tournaments.models import Entry
from tournaments.record import Record
from tournaments.rules.standings import DRAW, WIN, Meeting, Standing, Term

ROWS_ON_A_PAGE = 50
MOST_IN_A_CROSS_TABLE = 40
MOST_LINES = 40
MOST_PIPS = 12


class Line(NamedTuple):
    """One match, or one round without, in the sums behind a player's figures."""

    number: int
    term: Term
    outcome: str
    words: str
    opponent: str


class Reading(NamedTuple):
    figure: Figure
    value: float | None
    working: str


class Row(NamedTuple):
    standing: Standing
    entry: Entry
    lines: list[Line]
    """The latest, if there are very many."""
    pips: list[Line]
    working: str
    """The left side of the sum of its points."""
    readings: list[Reading]


class CrossLine(NamedTuple):
    entry: Entry
    cells: list[Line | None]


def standings_of(record: Record, own_keys: set[int], number: str | None) -> dict[str, Any]:
    """One page of the table, and the reader's own rows wherever they are."""
    table = {row.key: row for row in record.table}
    if not record.rounds:
        table = {key: table[key] for key in record.entries}
    page = Paginator(list(table.values()), ROWS_ON_A_PAGE).get_page(number)
    wanted = own_keys | {row.key for row in page}
    shown = [row for key, row in table.items() if key in wanted]
    figures = [
        figure
        for figure in record.tournament.system.figures
        if any(figure.value(row) is not None for row in shown)
    ]
    return {
        "standings": [_row(each, record, figures) for each in shown],
        "standings_page": page,
        "figures": figures,
        "has_results": any(row.terms for row in table.values()),
        "cross_table": _cross_table(record),
    }


def _row(standing: Standing, record: Record, figures: list[Figure]) -> Row:
    lines, points = _lines(standing, record), [term.points for term in standing.terms]
    working = added(points)
    if len(points) > MOST_LINES:
        working = added(f"{points.count(each)} × {each}" for each in (WIN, DRAW))
    readings = [Reading(each, each.value(standing), each.working(standing)) for each in figures]
    pips = lines[-MOST_PIPS:] if record.tournament.system.is_continuous else lines
    return Row(standing, record.entries[standing.key], lines, pips, working, readings)


def _lines(standing: Standing, record: Record) -> list[Line]:
    is_continuous, lines = record.tournament.system.is_continuous, []
    for count, term in list(enumerate(standing.terms, 1))[-MOST_LINES:]:
        opponent = record.entries[term.opponent].player.name if term.opponent else ""
        lines.append(Line(count if is_continuous else term.round, term, *_words(term), opponent))
    return lines


def _cross_table(record: Record) -> list[CrossLine]:
    is_wanted = record.tournament.system.has_cross_table and record.rounds
    if not is_wanted or len(record.table) > MOST_IN_A_CROSS_TABLE:
        return []
    rows = []
    for row in record.table:
        against = {line.term.opponent: line for line in _lines(row, record)}
        cells = [against.get(other.key) for other in record.table]
        rows.append(CrossLine(record.entries[row.key], cells))
    return rows


def _words(term: Term) -> tuple[str, str]:
    if term.meeting is Meeting.ABSENT:
        return "absent", _("Not paired")
    if term.meeting is Meeting.BYE:
        return ("bye", _("Bye")) if term.points else ("absent", _("Sat out"))
    if term.meeting is Meeting.NO_SHOW and term.points != DRAW:
        return ("bye", _("Walkover against")) if term.points else ("loss", _("Forfeited to"))
    played = {WIN: ("win", _("Beat")), DRAW: ("draw", _("Drew with"))}
    return played.get(term.points, ("loss", _("Lost to")))
