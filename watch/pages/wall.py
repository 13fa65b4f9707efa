"""/watch, and the game that the front page features."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common.db.paging import Page
from matches.listings import listed_games
from matches.models import Game
from matches.pages.rows import GameRow, row_page
from tournaments.access import events_listed_for
from tournaments.models import Tournament
from watch.listings import featured_game, live_games

LIVE_GAMES = 12
FINISHED_GAMES = 12
EVENTS_OF_EACH_KIND = 3


@require_safe
@never_cache
def watch_page(request: HttpRequest) -> HttpResponse:
    """Pages the live games by `?live=`, and the finished ones by `?cursor=`."""
    finished = listed_games(None).filter(status=Game.Status.FINISHED)
    context = {
        "live": _live_page(request),
        "room": LIVE_GAMES,
        "events": _events(),
        "finished": row_page(finished, request.GET.get("cursor"), FINISHED_GAMES),
    }
    return render(request, "watch/wall.html", context)


@require_safe
@never_cache
def wall_cards(request: HttpRequest) -> HttpResponse:
    """An open wall takes its replacements from these."""
    return render(request, "watch/wall_cards.html", {"live": _live_page(request)})


@require_safe
@never_cache
def featured_card(request: HttpRequest) -> HttpResponse:
    """The front page fetches this when its game has ended or gone quiet."""
    return render(request, "watch/featured.html", {"featured": featured_game()})


def _events() -> list[Tournament]:
    latest = events_listed_for(None).order_by("-starts_at")
    return [
        *latest.filter(status__in=Tournament.RUNNING)[:EVENTS_OF_EACH_KIND],
        *latest.filter(status=Tournament.Status.FINISHED)[:EVENTS_OF_EACH_KIND],
    ]


def _live_page(request: HttpRequest) -> Page[GameRow]:
    return row_page(live_games(), request.GET.get("live"), LIVE_GAMES)
