"""The daily puzzle's days, which are UTC's for everyone, and runs of them."""

from datetime import UTC, date, timedelta
from typing import NamedTuple

from django.db.models import DateField, Exists, OuterRef, Subquery
from django.db.models.functions import Cast
from django.utils import timezone

from accounts.models import Player
from puzzles.models import Attempt, Puzzle

GRACE = timedelta(hours=1)
"""After midnight, for whoever was still thinking."""
DAY = timedelta(days=1)


class DailyStanding(NamedTuple):
    is_solved: bool
    streak: int
    """It stands until a whole day is missed."""


def today() -> date:
    return timezone.now().astimezone(UTC).date()


def day_to_count(puzzle: Puzzle) -> date | None:
    """The day that solving this puzzle now would add to a streak."""
    a_while_ago = (timezone.now() - GRACE).astimezone(UTC).date()
    return puzzle.day if puzzle.day in (today(), a_while_ago) else None


def daily_standing(player: Player | None) -> DailyStanding:
    """Whether today's puzzle is solved, and the streak, in one query that reads only the streak."""
    if player is None:
        return DailyStanding(is_solved=False, streak=0)
    day = today()
    theirs = Attempt.objects.filter(player=player)
    solved = theirs.filter(streak_day__lte=day).order_by("-streak_day")
    day_before = theirs.filter(streak_day=Cast(OuterRef("streak_day") - DAY, DateField()))
    run_began = Subquery(solved.filter(~Exists(day_before)).values("streak_day")[:1])
    run = solved.filter(streak_day__gte=day - DAY).values_list(run_began, "streak_day").first()
    if run is None:
        return DailyStanding(is_solved=False, streak=0)
    first, last = run
    return DailyStanding(last == day, (last - first).days + 1)
