"""A tournament followed from game to game, with nothing around it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.credentials.identity import player_of
from matches.pages.rows import GameRow
from tournaments.access import access_tournament
from watch.events import best_live_game, leaders_of, name_of_round


@require_safe
@never_cache
def broadcast_page(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """An open page fetches itself again, and takes the parts that have changed."""
    tournament = access_tournament(player_of(request), tournament_id)
    game = best_live_game(tournament)
    context = {
        "tournament": tournament,
        "now": timezone.now(),
        "row": game and GameRow(game),
        "leaders": leaders_of(tournament),
        "this_round": name_of_round(tournament, tournament.rounds_paired),
        "next_round": name_of_round(tournament, tournament.rounds_paired + 1),
    }
    return render(request, "watch/broadcast.html", context)
