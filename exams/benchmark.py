"""The benchmark table. A page of it is read from an index, so it costs the same on any site."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from common.db.paging import PAGE_SIZE, page_of
from common.errors import malformed
from exams.limits import FEWEST_GAMES_LISTED
from exams.models import Score, scale_now
from ratings.pools import POOLS, Pool
from toolkit import exam as pure

# The number of rows so far, and the last one's place in the index.
_CURSOR = re.compile(r"(\d{1,9})\.(.+)", re.ASCII)


@dataclass(frozen=True)
class Entry:
    rank: int
    score: Score
    fit: pure.Score
    versions: int


@dataclass(frozen=True)
class Table:
    entries: list[Entry]
    next: str | None


def benchmark(pool: Pool, cursor: str = "", size: int = PAGE_SIZE) -> Table:
    """By the low end of the interval, so that a few lucky games lead nowhere."""
    above, position = _read_cursor(cursor) if cursor else (0, "")
    listed = _on_todays_scale(pool.key).filter(is_current=True, games__gte=FEWEST_GAMES_LISTED)
    page = page_of(listed.select_related("player__hosting"), position, ("low", "id"), size)
    versions = _versions_examined(pool, page.rows)
    entries = [
        Entry(rank, score, fit, versions.get(score.player_id, 1))
        for rank, score in enumerate(page.rows, above + 1)
        if (fit := score.fit)
    ]
    return Table(entries, page.next and f"{above + size}.{page.next}")


def current_score(player: Player, game: str) -> Score | None:
    return _on_todays_scale(game).filter(player=player, is_current=True).first()


def latest_scores(player: Player) -> list[Score]:
    """For each game that it has sat, the score that stands today, or else its newest."""
    played = Score.objects.filter(player=player, games__gt=0).order_by("-pk")
    scores = []
    for game in sorted(set(played.values_list("game", flat=True).order_by().distinct())):
        current = current_score(player, game) if game in POOLS else None
        scores.append(current if current and current.games else played.filter(game=game)[0])
    return scores


def is_hosted(player: Player) -> bool:
    return hasattr(player, "hosting")


def _on_todays_scale(game: str) -> QuerySet[Score]:
    return Score.objects.filter(game=game, **scale_now(game))


def _versions_examined(pool: Pool, scores: Sequence[Score]) -> dict[str, int]:
    theirs = _on_todays_scale(pool.key).filter(player__in=[each.player_id for each in scores])
    return dict(theirs.filter(games__gt=0).values_list("player").annotate(Count("pk")))


def _read_cursor(cursor: str) -> tuple[int, str]:
    if not (parts := _CURSOR.fullmatch(cursor)):
        raise malformed(_("That cursor is not one of ours. Use a page's `next`."))
    return int(parts[1]), parts[2]
