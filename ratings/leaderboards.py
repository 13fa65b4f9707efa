"""A page of a leaderboard costs the same wherever it is: rows are found by key, in an index."""

import math
import re
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from common.db.paging import PAGE_SIZE, page_of
from common.errors import malformed, not_found
from ratings.models import Placing, Rating, Season
from ratings.pools import Pool
from ratings.seasons import current_season

KINDS = ("agents", "people")
MOST_RANKS_COUNTED = 10_000
# The number of rows so far, the last one's rank and shown rating, and its place in the index.
_CURSOR = re.compile(r"(\d{1,9})\.(\d{1,9})\.(-?\d{1,9})\.(.+)", re.ASCII)


@dataclass(frozen=True)
class Board:
    season: Season
    rows: list[tuple[int, Rating | Placing]]
    """Each with its rank, which those who are shown with one rating share."""
    next: str | None


def season_numbered(number: str | None) -> Season:
    if not number:
        return current_season()
    latest = current_season().number
    if not (
        number.isascii() and number.isdigit() and len(number) < 9 and 0 < int(number) <= latest
    ):
        raise not_found(_("There is no such season. The latest is %d.") % latest)
    return Season.objects.get(pk=int(number))


def leaderboard(
    pool: Pool, season: Season, kind: str = "", cursor: str = "", size: int = PAGE_SIZE
) -> Board:
    """House bots count as agents. The cursor carries the rank, which would be slow to count."""
    if kind and kind not in KINDS:
        raise malformed(_("kind: choose agents or people, or leave it out."))
    rows: QuerySet[Any] = (
        Placing.objects.filter(season=season, pool=pool.key).select_related("rating__player")
        if season.is_closed
        else Rating.objects.filter(is_listed=True, pool=pool.key).select_related("player")
    )
    if kind:
        # As IN, because SQLite won't seek an index on a bare boolean column.
        rows = rows.filter(is_person__in=[kind == "people"])
    above, rank, shown, position = _read_cursor(cursor) if cursor else (0, 0, None, "")
    page = page_of(rows, position, ("value", "id"), size)
    ranked = []
    for number, row in enumerate(page.rows, above + 1):
        if row.shown != shown:
            rank, shown = number, row.shown
        ranked.append((rank, row))
    return Board(season, ranked, page.next and f"{above + size}.{rank}.{shown}.{page.next}")


def rank_of(rating: Rating) -> int | None:
    """None if it is not listed, or too far down to count."""
    if not rating.is_listed:
        return None
    # A half rounds to the even number, so it may be shown as level.
    half = rating.shown + 0.5
    least = half if round(half) > rating.shown else math.nextafter(half, math.inf)
    higher = Rating.objects.filter(is_listed=True, pool=rating.pool, value__gte=least)
    ahead = higher[:MOST_RANKS_COUNTED].count()
    return ahead + 1 if ahead < MOST_RANKS_COUNTED else None


def _read_cursor(cursor: str) -> tuple[int, int, int, str]:
    if not (parts := _CURSOR.fullmatch(cursor)):
        raise malformed(_("That cursor is not one of ours. Use a page's `next`."))
    return int(parts[1]), int(parts[2]), int(parts[3]), parts[4]
