"""A player's public profile, and a person's own account page."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import Count, Exists, F, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

import engine
from accounts.models import Player
from matches.listings import listed_games
from matches.models import Game, Seat
from matches.pages.rows import row_page

GAMES_SHOWN = 15


@require_safe
def profile_page(request: HttpRequest, name: str) -> HttpResponse:
    known = Player.objects.named(name).filter(Q(is_active=True) | Q(merged_into__isnull=False))
    player = get_object_or_404(known.select_related("merged_into"))
    if player.merged_into:
        return redirect("player", player.merged_into.name)
    context = {
        "player": player,
        "record": record_of(player),
        "games": row_page(listed_games(player), request.GET.get("cursor"), GAMES_SHOWN, player),
    }
    return render(request, "portal/profile.html", context)


@require_safe
@never_cache
@login_required
def account_page(request: HttpRequest) -> HttpResponse:
    return render(request, "portal/account.html")


def record_of(player: Player) -> list[dict[str, Any]]:
    """Wins, draws and losses in each game. Aborted games and games against oneself don't count."""
    most_seats = max(max(rules.player_counts) for rules in engine.games.values())
    placed_first = Q()
    for number in range(most_seats):
        placed_first |= Q(number=number, **{f"game__result__ranks__{number}": 1})
    opponents = Seat.objects.filter(game=OuterRef("game")).exclude(player=player)
    counts = (
        player.seats.filter(Exists(opponents), game__status=Game.Status.FINISHED)
        .values(name=F("game__series__game_name"))
        .order_by()
        .annotate(
            played=Count("pk"),
            won=Count("pk", filter=Q(game__winning_side=F("side"))),
            drawn=Count("pk", filter=placed_first & Q(game__winning_side=None)),
        )
        .annotate(lost=F("played") - F("won") - F("drawn"))
    )
    by_name = {row["name"]: row for row in counts}
    nothing = {"played": 0, "won": 0, "drawn": 0, "lost": 0}
    return [{"rules": rules, **by_name.get(name, nothing)} for name, rules in engine.games.items()]
