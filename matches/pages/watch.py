"""/watch, and the game that the front page features."""

from datetime import timedelta

from django.db.models import Case, Q, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.listings import listed_games
from matches.models import Game, Seat, Series
from matches.pages.rows import GameRow, row_page

LIVE_GAMES = 12
FINISHED_GAMES = 12
PRACTICE_IDLE_AFTER = timedelta(minutes=10)
FEATURED_IDLE_AFTER = timedelta(seconds=90)


@require_safe
@never_cache
def watch_page(request: HttpRequest) -> HttpResponse:
    """Pages the live games by `?live=`, and the finished ones by `?cursor=`."""
    finished = listed_games().filter(status=Game.Status.FINISHED)
    context = {
        "live": row_page(_live_games(), request.GET.get("live"), LIVE_GAMES),
        "finished": row_page(finished, request.GET.get("cursor"), FINISHED_GAMES),
    }
    return render(request, "matches/watch.html", context)


@require_safe
@never_cache
def featured_card(request: HttpRequest) -> HttpResponse:
    """The front page fetches this when its game has ended or gone quiet."""
    return render(request, "matches/featured.html", {"featured": featured_game()})


def featured_game() -> GameRow | None:
    """A game that is moving: a challenge, or else one paced for watching, or else practice."""
    moving = listed_games().filter(pk__in=_awaited_within(FEATURED_IDLE_AFTER))
    practice_last = Case(When(series__kind=Series.Kind.PRACTICE, then=1), default=0)
    game = moving.order_by(practice_last, "-series__bot_pause_seconds", "-action_count").first()
    return GameRow(game) if game else None


def _live_games() -> QuerySet[Game]:
    """Practice has no clock, and a game that somebody walked away from is nothing to watch."""
    is_attended = Q(pk__in=_awaited_within(PRACTICE_IDLE_AFTER))
    return listed_games().filter(
        ~Q(series__kind=Series.Kind.PRACTICE) | is_attended, status=Game.Status.ACTIVE
    )


def _awaited_within(span: timedelta) -> QuerySet[Seat, str]:
    awaited = Seat.objects.filter(awaited_since__gte=timezone.now() - span)
    return awaited.values_list("game", flat=True)
