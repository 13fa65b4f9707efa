"""/friends, and the buttons that it shares with a profile."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.credentials.identity import player_of
from accounts.models import Player
from accounts.online import show_online
from accounts.players import find_player
from common.errors import Refusal, malformed
from matches.setup.named_clocks import NAMED_CLOCKS
from matches.setup.terms import rules_named
from portal.friends import relations
from portal.friends.acquaintances import find_by_name, friends_of
from portal.friends.quick_challenge import QuickTerms, challenge_quickly


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def friends_page(request: HttpRequest) -> HttpResponse:
    """`?name=` searches. A post shows or hides that the reader is online."""
    if (me := player_of(request)) is None:
        return redirect_to_login(request.get_full_path())
    if request.method == "POST":
        show_online(me, request.POST.get("online") == "show")
        return redirect(f"{request.path}#online")
    typed = request.GET.get("name", "").strip()
    context = {
        "typed": typed,
        "found": find_by_name(me, typed),
        "friends": friends_of(me),
        "blocked": relations.blocked_by(me),
    }
    return render(request, "friends/friends.html", context)


@require_POST
def act_on_player(request: HttpRequest, player_id: str) -> HttpResponse:
    """Whatever comes of it is said on the page that had the button."""
    back = request.POST.get("back", "")
    if not (back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)):
        back = reverse("friends")
    if (me := player_of(request)) is None:
        return redirect_to_login(back)
    acts: dict[str, Callable[[], str | None]] = {
        "follow": lambda: relations.follow(me, find_player(player_id, me)),
        "unfollow": lambda: relations.unfollow(me, player_id),
        "block": lambda: _block(request, me, find_player(player_id, me)),
        "unblock": lambda: relations.unblock(me, player_id),
        "challenge": lambda: _challenge(request, me, find_player(player_id, me)),
    }
    if (act := acts.get(request.POST.get("act", ""))) is None:
        raise _form_is_damaged()
    try:
        return redirect(act() or back)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(back)


def _block(request: HttpRequest, me: Player, other: Player) -> None:
    relations.block(me, other)
    words = _(
        "You have blocked %s, who is not told. They can't challenge you, join your tables, send you"
        " phrases or meet you on the ladder. A tournament may still pair you."
    )
    messages.success(request, words % other.name)


def _challenge(request: HttpRequest, me: Player, other: Player) -> str:
    """On the terms that the button showed, though the other may have come or gone since."""
    if (clock := NAMED_CLOCKS.get(request.POST.get("clock", ""))) is None:
        raise _form_is_damaged()
    rules = rules_named(request.POST.get("game", ""))
    sent = challenge_quickly(me, other, QuickTerms(rules, clock, "private" in request.POST))
    return (sent.first_game or sent).get_absolute_url()


def _form_is_damaged() -> Refusal:
    return malformed(_("That button is out of date. Reload the page, and try again."))


urlpatterns = [
    path("friends", friends_page, name="friends"),
    path("friends/<slug:player_id>", act_on_player, name="act_on_player"),
]
