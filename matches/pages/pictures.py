"""Boards as SVG, drawn by the engine."""

from functools import cache
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

import engine
from engine.rules import Rules

KEEP_SECONDS = 3600
COVER_SEED = "cover"
COVER_BOT_NODES = 30
MOST_COVER_ACTIONS = 72


def rules_or_404(game: str) -> Rules[Any]:
    if game not in engine.games:
        raise Http404
    return engine.games[game]


def svg_response(picture: str, *, keep_seconds: int = KEEP_SECONDS) -> HttpResponse:
    response = HttpResponse(picture, content_type="image/svg+xml; charset=utf-8")
    patch_cache_control(response, public=True, max_age=keep_seconds)
    return response


@require_safe
def cover_picture(request: HttpRequest, game: str) -> HttpResponse:
    return svg_response(cover_of(rules_or_404(game).name))


@cache
def cover_of(name: str) -> str:
    """From the first half of a game between bots, the position with the most to draw."""
    rules = engine.games[name]
    position = engine.new_game(name, rules.player_counts[0], COVER_SEED)
    bot = engine.bot("casual", COVER_SEED, nodes=COVER_BOT_NODES)
    views = [position.view(None)]
    while position.to_move and len(views) < MOST_COVER_ACTIONS:
        seat = position.to_move[0]
        position.play(seat, bot(position.turn(seat)))
        views.append(position.view(None))
    return max(map(rules.picture, views[: len(views) // 2 + 1]), key=len)
