"""The page on which a game is played or watched. Its board is the game's own script."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.identity import player_of
from common.languages import fully_translated
from matches.snapshots import read_snapshot
from matches.turns import turn_for


@fully_translated
@require_safe
@never_cache
@ensure_csrf_cookie
def game_page(request: HttpRequest, game_id: str) -> HttpResponse:
    snapshot = read_snapshot(game_id)
    series = snapshot.series
    own_seats = snapshot.seats_of(player_of(request))
    # On a shared device, nobody knows yet whose hands it is in.
    seat = own_seats[0] if len(own_seats) == 1 else None
    context = {
        "game": snapshot.game,
        "series": series,
        "seats": snapshot.seats,
        "is_player": bool(own_seats),
        "board_styles": static(f"{series.game_name}/board.css"),
        "data": {
            "turn": turn_for(snapshot, seat),
            "ownSeats": [own.number for own in own_seats],
            "boardUrl": static(f"{series.game_name}/board.js"),
            "serverTime": timezone.now().timestamp() * 1000,
        },
    }
    return render(request, "matches/game.html", context)
