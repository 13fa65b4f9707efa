"""A finished event's highlights."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.credentials.identity import player_of
from common.errors import Refusal
from matches.listings import as_listed
from matches.pages.rows import GameRow
from tournaments.access import access_tournament, games_of
from tournaments.models import Tournament
from watch import highlights
from watch.events import name_of_round
from watch.highlights import Highlight


@require_safe
def highlights_page(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = access_tournament(player_of(request), tournament_id)
    context: dict[str, Any] = {"tournament": tournament}
    try:
        if tournament.status == Tournament.Status.FINISHED:
            context |= _reel(tournament, highlights.highlights_of(tournament))
    except Refusal as busy:
        response = render(request, "watch/reel.html", {**context, "busy": True}, status=busy.status)
        response["Refresh"] = response["Retry-After"] = str(busy.retry_after)
        return response
    return render(request, "watch/reel.html", context)


def _reel(tournament: Tournament, picked: list[Highlight]) -> dict[str, Any]:
    with_rounds = as_listed(games_of(tournament)).select_related("series__pairing__round")
    games = with_rounds.in_bulk([each.game_id for each in picked])
    picked = [each for each in picked if each.game_id in games]
    reel = []
    for each in picked:
        game = games[each.game_id]
        label, why = _in_words(each)
        played_in = name_of_round(tournament, game.series.pairing.round.number)
        opens_at = each.scenes[0][0]
        reel.append(
            {"row": GameRow(game), "label": label, "why": why, "round": played_in, "at": opens_at}
        )
    data = [
        {
            "gameId": each.game_id,
            "scenes": each.scenes,
            "turningPoints": each.turning_points,
            "shares": each.shares,
        }
        for each in picked
    ]
    return {"reel": reel, "data": data}


def _in_words(highlight: Highlight) -> tuple[str, str]:
    figures = highlight.figures
    if "rating_gap" in figures:
        return _("Upset"), _("The winner was rated %(rating_gap)d points lower.") % figures
    if "place_gap" in figures:
        return _("Upset"), _("The winner finished %(place_gap)d places lower.") % figures
    if "lowest" in figures:
        return _("Comeback"), _("The winner's chances fell to %(lowest)d%%.") % figures
    if "swing" in figures:
        return _("Sharp turn"), _("One move shifted the chances by %(swing)d%%.") % figures
    return {
        highlights.FINAL: (_("The final"), _("The game that won the title.")),
        highlights.DECIDER: (_("The champion"), _("Their last win of the event.")),
    }[highlight.kind]
