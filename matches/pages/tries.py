"""The form behind a replay's "Try from here". Unlike the API, it makes a stranger a guest."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.credentials.identity import player_of, player_or_new_guest
from common.errors import Refusal, malformed
from matches.play.turn_forms import whole_number
from matches.review.asking import finished_game_of_two
from matches.review.tries import start_try


@require_POST
def try_page(request: HttpRequest, game_id: str) -> HttpResponse:
    source = finished_game_of_two(player_of(request), game_id).game
    try:
        at, seat = (whole_number(request.POST, name) for name in ("at", "seat"))
        if at is None:
            raise malformed(_("Choose a position in the replay first."))
        opponent = request.POST.get("opponent", "")
        return redirect(start_try(player_or_new_guest(request), game_id, at, opponent, seat).game)
    except Refusal as refusal:
        refusal.way_back = (_("Open the game"), source.get_absolute_url())
        raise
