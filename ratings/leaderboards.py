"""A page of a leaderboard costs the same wherever it is: rows are found by key, in an index."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from common.errors import malformed, not_found
from common.paging import PAGE_SIZE, page_of
from ratings.models import Placing, Rating, Season
from ratings.pools import Pool
from ratings.seasons import current_season

KINDS = ("agents", "people")
MOST_RANKS_COUNTED = 10_000


@dataclass(frozen=True)
class Board:
    season: Season
    rows: list[tuple[int, Rating | Placing]]
    """Each with its rank."""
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
    above, _dot, position = cursor.partition(".") if cursor else ("0", "", "")
    if not (above.isascii() and above.isdigit() and len(above) < 10) or (cursor and not position):
        raise malformed(_("That cursor is not one of ours. Use a page's `next`."))
    page = page_of(rows, position, ("value", "id"), size)
    following = page.next and f"{int(above) + size}.{page.next}"
    return Board(season, list(enumerate(page.rows, int(above) + 1)), following)


def rank_of(rating: Rating) -> int | None:
    """None if it is not listed, or too far down to count."""
    if not rating.is_listed:
        return None
    level = Rating.objects.filter(is_listed=True, pool=rating.pool, value__gte=rating.value)
    ahead = level.exclude(value=rating.value, pk__lte=rating.pk)[:MOST_RANKS_COUNTED].count()
    return ahead + 1 if ahead < MOST_RANKS_COUNTED else None
