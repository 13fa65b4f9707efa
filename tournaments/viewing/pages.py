from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.credentials.identity import player_or_new_guest, signed_in
from tournaments.viewing import links


@require_safe
@never_cache
def open_link(request: HttpRequest, tournament_id: str, key: str) -> HttpResponse:
    """It leads on at once, so the key is not left in an address bar for a room to read."""
    links.open_link(tournament_id, key, lambda: player_or_new_guest(request))
    return redirect("tournament", tournament_id)


@require_POST
@login_required
def change_link(request: HttpRequest, tournament_id: str) -> HttpResponse:
    links.change_link(tournament_id, signed_in(request))
    messages.success(request, _("The link is new. Whoever came by the old one is shut out."))
    return redirect("tournament", tournament_id)
