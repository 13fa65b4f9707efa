"""The page on which a game is played or watched. Its board is the game's own script."""

from typing import Any

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.credentials.identity import player_of
from common.web.languages import fully_translated, reply_language
from matches.pages.levels import next_level_after
from matches.pages.review_tools import review_tools
from matches.pages.wording import control_in_words
from matches.play.attendance import attend
from matches.play.snapshots import Snapshot, access_game
from matches.play.translated_history import with_history_in
from matches.play.turn_forms import whole_number
from matches.play.turns import turn_for
from matches.replay.positions import RUN_LENGTH, check_has_action, viewpoint_in
from matches.replay.reasoning import when_readable

THREE = "vendor/three/three.module.js"


@fully_translated
@require_safe
@never_cache
@ensure_csrf_cookie
def game_page(request: HttpRequest, game_id: str) -> HttpResponse:
    viewer = player_of(request)
    snapshot = attend(access_game(viewer, game_id), viewer)
    series = snapshot.series
    own_seats = snapshot.seats_of(viewer)
    # On a shared device, nobody knows yet whose hands it is in.
    seat = own_seats[0] if len(own_seats) == 1 else None
    context = {
        "game": snapshot.game,
        "series": series,
        "rules": snapshot.position.rules,
        "seats": snapshot.seats,
        "reasoning": when_readable(snapshot, viewer),
        "review": review_tools(snapshot),
        "clock_in_words": control_in_words(series.time_control),
        "is_player": bool(own_seats),
        "next_level": next_level_after(snapshot, viewer),
        "board_styles": static(f"{series.game_name}/board.css"),
        "data": {
            "turn": with_history_in(reply_language(), series.game_name, turn_for(snapshot, seat)),
            "ownSeats": [own.number for own in own_seats],
            "boardUrl": static(f"{series.game_name}/board.js"),
            "sceneUrl": _scene_url(series.game_name),
            "replay": _replay_asked_for(request, snapshot),
            "mayBringForfeits": series.kind == series.Kind.EVENT and not snapshot.is_settled,
            "runLength": RUN_LENGTH,
            "serverTime": timezone.now().timestamp() * 1000,
        },
    }
    return render(request, "matches/game.html", context)


def _scene_url(game_name: str) -> str | None:
    """None if the game has no 3D model, or the site was set up without three.js."""
    script = f"{game_name}/scene.js"
    return static(script) if finders.find(script) and finders.find(THREE) else None


def _replay_asked_for(request: HttpRequest, snapshot: Snapshot) -> dict[str, Any]:
    """`?at=` opens at an action, `&view=` picks whose view, and `&play=1&until=` plays on."""
    at, until = (whole_number(request.GET, name) for name in ("at", "until"))
    check_has_action(snapshot, max(at or 0, until or 0))
    play = request.GET.get("play") == "1" and snapshot.game.is_over
    return {
        "at": 0 if play and at is None else at,
        "view": viewpoint_in(request.GET, snapshot),
        "play": play,
        "until": until,
    }
