"""Which games are worth a spectator's time."""

from datetime import timedelta

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When
from django.utils import timezone

from matches.access import visible_to
from matches.listings import listed_games
from matches.models import Game, Seat, Series
from matches.pages.rows import GameRow
from matches.play.snapshots import access_game

PRACTICE_IDLE_AFTER = timedelta(minutes=10)
FEATURED_IDLE_AFTER = timedelta(seconds=90)
TRIED_FIRST_FOR_FEATURING = 100


def featured_game() -> GameRow | None:
    """A game that is moving: a challenge, or else one paced for watching, or else practice."""
    active = visible_to(None).filter(status=Game.Status.ACTIVE)
    latest = active.order_by("-created_at").values("pk")[:TRIED_FIRST_FOR_FEATURING]
    moving = visible_to(None).filter(awaited_within(FEATURED_IDLE_AFTER))
    practice_last = Case(When(series__kind__in=Series.PRACTICE_KINDS, then=1), default=0)
    ranked = moving.order_by(practice_last, "-series__bot_pause_seconds", "-action_count")
    best = ranked.values_list("pk", flat=True)
    game_id = best.filter(pk__in=latest).first() or best.first()
    return GameRow.of_seats(access_game(None, game_id).seats) if game_id else None


def live_games() -> QuerySet[Game]:
    """Practice has no clock, and a game that somebody walked away from is nothing to watch."""
    is_attended = awaited_within(PRACTICE_IDLE_AFTER)
    return listed_games(None).filter(
        ~Q(series__kind__in=Series.PRACTICE_KINDS) | is_attended, status=Game.Status.ACTIVE
    )


def awaited_within(span: timedelta) -> Exists:
    since = timezone.now() - span
    return Exists(Seat.objects.filter(game=OuterRef("pk"), awaited_since__gte=since))
