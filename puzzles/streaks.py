"""The daily puzzle's days, which are UTC's for everyone, and runs of them."""

from datetime import UTC, date, timedelta
from typing import NamedTuple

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
    """Whether today's puzzle is solved, and the streak, in one query."""
    if player is None:
        return DailyStanding(is_solved=False, streak=0)
    solved = Attempt.objects.filter(player=player, streak_day__isnull=False)
    days, day = set(solved.values_list("streak_day", flat=True)), today()
    last, streak = day if day in days else day - DAY, 0
    while last - streak * DAY in days:
        streak += 1
    return DailyStanding(day in days, streak)
