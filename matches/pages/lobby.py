"""/play: set up a match, and find the ones that you have going."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

import engine
from accounts.credentials.identity import player_of, player_or_new_guest
from accounts.models import Player
from common.errors import Refusal
from engine.rules import Rules
from matches import limits
from matches.listings import listed_games
from matches.models import Challenge, Game
from matches.pages.challenge_rows import own_challenge_rows, table_page
from matches.pages.levels import forms_of, level_for
from matches.pages.pictures import rules_or_404
from matches.pages.rows import most_pressing_rows, row_page
from matches.pages.setup_form import BOTS, DAYS, DEVICE, FRIEND, NOW, SetupForm
from matches.pages.wording import prices_in_words
from matches.setup.challenges import issue_challenge
from matches.setup.practice import start_practice
from wallet.prices import special_prices

RECENT_GAMES = 8


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def lobby_page(request: HttpRequest) -> HttpResponse:
    """A query fills the form in: `game`, `mode`, `pace`, `listed`, `form`, `opponent`, `bot`."""
    name = request.POST.get("game") or request.GET.get("game") or settings.GRIDLOCK_DEFAULT_GAME
    rules, status = rules_or_404(name), 200
    player = player_of(request)
    level = level_for(player, rules)
    if request.method == "POST":
        form, status = SetupForm(rules, request.POST.dict(), level=level), 400
        try:
            if form.is_valid():
                return redirect(_start(form, player_or_new_guest(request)))
        except Refusal as refusal:
            form.add_error(None, refusal.message)
            status = refusal.status
    else:
        form = SetupForm(rules, initial=_asked_for(request, rules), level=level)
    context = {"games": engine.games.values(), "rules": rules, "form": form}
    if "paid" in form.fields:
        context["prices"] = prices_in_words(special_prices())
    context["tables"] = table_page(player, request.GET.get("tables"))
    if player:
        context |= _own_matches(player, request.GET.get("cursor"))
    return render(request, "matches/lobby.html", context, status=status)


@require_safe
@never_cache
def open_tables_part(request: HttpRequest) -> HttpResponse:
    """The lobby fetches it, to keep its list fresh."""
    return render(request, "matches/open_tables.html", {"tables": table_page(player_of(request))})


def _start(form: SetupForm, player: Player) -> Challenge | Game:
    host = form.host(player)
    if form.is_challenge:
        form.check_invited(player)
        return issue_challenge(host, form.invited, form.proposal(), listed=form.is_listed)
    opponents = form.practice_opponents(host)
    return start_practice(host, opponents, form.proposal(), by_lot=form.by_lot).game


def _asked_for(request: HttpRequest, rules: Rules[Any]) -> dict[str, str]:
    query = request.GET
    initial = dict(forms_of(rules).get(query.get("form", ""), {}))
    if opponent := query.get("opponent"):
        initial |= {"mode": FRIEND, "name_2": opponent}
    if query.get("mode") in (BOTS, FRIEND, DEVICE):
        initial["mode"] = query["mode"]
    if query.get("pace") in (NOW, DAYS):
        initial["pace"] = query["pace"]
    if query.get("listed"):
        initial |= {"mode": FRIEND, "listed": "on"}
    if query.get("bot") in engine.BOT_NAMES:
        initial["bot_2"] = query["bot"]
    return initial


def _own_matches(player: Player, cursor: str | None) -> dict[str, Any]:
    left = listed_games(player, of=player).exclude(pk__in=player.seats.in_play().values("game"))
    return {
        "playing": most_pressing_rows(player, limits.MOST_OPEN_GAMES),
        "challenges": own_challenge_rows(player, 2 * limits.MOST_OPEN_CHALLENGES),
        "recent": row_page(left, cursor, RECENT_GAMES, player),
    }
