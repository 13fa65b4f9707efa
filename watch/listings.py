"""Which games are worth a spectator's time."""

from datetime import timedelta

from django.db.models import Case, Q, QuerySet, When
from django.utils import timezone

from matches.listings import listed_games
from matches.models import Game, Seat, Series
from matches.pages.rows import GameRow

PRACTICE_IDLE_AFTER = timedelta(minutes=10)
FEATURED_IDLE_AFTER = timedelta(seconds=90)


def featured_game() -> GameRow | None:
    """A game that is moving: a challenge, or else one paced for watching, or else practice."""
    moving = listed_games().filter(pk__in=awaited_within(FEATURED_IDLE_AFTER))
    practice_last = Case(When(series__kind=Series.Kind.PRACTICE, then=1), default=0)
    game = moving.order_by(practice_last, "-series__bot_pause_seconds", "-action_count").first()
    return GameRow(game) if game else None


def live_games() -> QuerySet[Game]:
    """Practice has no clock, and a game that somebody walked away from is nothing to watch."""
    is_attended = Q(pk__in=awaited_within(PRACTICE_IDLE_AFTER))
    return listed_games().filter(
        ~Q(series__kind=Series.Kind.PRACTICE) | is_attended, status=Game.Status.ACTIVE
    )


def awaited_within(span: timedelta) -> QuerySet[Seat, str]:
    awaited = Seat.objects.filter(awaited_since__gte=timezone.now() - span)
    return awaited.values_list("game", flat=True)
