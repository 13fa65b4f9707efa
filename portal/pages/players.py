"""A player's public profile, and a person's own account page."""

from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

import engine
from accounts.credentials.identity import player_of
from accounts.models import Player
from accounts.players import is_hidden_from
from common.errors import not_found
from gateway.profiles import picks_in_words
from gateway.results import results_of
from matches.listings import listed_games
from matches.pages.rows import row_page
from matches.tallies import record_of
from portal.friends.acquaintances import acquaintances

GAMES_SHOWN = 15
AGENTS_SHOWN = 20


@require_safe
def profile_page(request: HttpRequest, name: str) -> HttpResponse:
    me = player_of(request)
    known = Player.objects.named(name).filter(Q(is_active=True) | Q(merged_into__isnull=False))
    player = known.select_related("merged_into").first()
    if player is None or is_hidden_from(me, player):
        raise not_found(_("There is no player “%(name)s”.") % {"name": name[:50]})
    if player.merged_into:
        return redirect("player", player.merged_into.name)
    record = record_of(player)
    games = listed_games(me, of=player)
    context = {
        "player": player,
        "picks": picks_in_words(player.agent) if player.is_agent else [],
        "agents": player.agents.filter(is_active=True).order_by("date_joined")[:AGENTS_SHOWN],
        "record": record,
        "usual_game": _usual_game(player, record),
        "games": row_page(games, request.GET.get("cursor"), GAMES_SHOWN, player),
        **_splits(player, record, request.GET.get("game")),
    }
    if me and me != player and not player.is_bot:
        context["known"] = acquaintances(me, [player])[0]
    return render(request, "portal/profile.html", context)


def _splits(player: Player, record: list[dict[str, Any]], asked: str | None) -> dict[str, Any]:
    """Of the game asked for, or else of the one that they have played most."""
    played = {line["rules"].name: line["played"] for line in record if line["played"]}
    if not played:
        return {}
    name = asked if asked and asked in played else max(played, key=played.__getitem__)
    results = results_of(player, engine.games[name])
    tables = [
        (_("Version"), results["byVersion"]),
        (_("Opponent"), results["byOpponent"]),
        (_("Map"), results["byMap"]),
        (_("Seat"), results["bySeat"]),
        (_("Ending"), results["byEnding"]),
    ]
    return {"split_game": name, "splits": [table for table in tables if table[1]]}


def _usual_game(player: Player, record: list[dict[str, Any]]) -> str:
    """The one that they have played most, of those that they take challenges in."""
    played = {line["rules"].name: line["played"] for line in record}
    names = [name for name in played if not player.is_agent or player.agent.plays(name)]
    default = settings.GRIDLOCK_DEFAULT_GAME
    return max(names, key=lambda name: (played[name], name == default), default=default)


@require_safe
@never_cache
@login_required
def account_page(request: HttpRequest) -> HttpResponse:
    return render(request, "portal/account.html")
