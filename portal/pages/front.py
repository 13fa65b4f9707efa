from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

import engine
from accounts.credentials.identity import player_of
from portal.pages.own_front import going_on, of_the_day
from watch.listings import featured_game


@require_safe
@never_cache
def front_page(request: HttpRequest) -> HttpResponse:
    """A person gets their own. A guest gets the stranger's, below whatever they have going on."""
    context: dict[str, Any] = {"games": list(engine.games.values())}
    if player := player_of(request):
        context |= going_on(player)
    if player and player.is_person:
        return render(request, "portal/own_front.html", context | of_the_day(request, player))
    return render(request, "portal/front.html", context | {"featured": featured_game()})
