"""/challenges/{id}: the terms, and the answer to them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.credentials.identity import player_of, player_or_new_guest
from accounts.models import Player
from common.errors import Refusal, malformed
from matches.models import Challenge, Place
from matches.pages.choices import picks_form, picks_from
from matches.pages.wording import terms_in_words
from matches.setup import challenges, presence


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def challenge_page(request: HttpRequest, challenge_id: str) -> HttpResponse:
    player = player_of(request)
    challenge = challenges.access_challenge(player, challenge_id)
    places = list(challenge.places.all())
    own = next((place for place in places if player and place.player == player), None)
    if request.method == "POST":
        try:
            return _answer(request, challenge, own)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect(challenge)
    if own and challenge.first_game_id:
        return redirect("game", challenge.first_game_id)
    presence.note_reader(challenge, player)
    seats = [(place, presence.is_away(place)) for place in places]
    context = {
        "challenge": challenge,
        "seats": seats,
        "seating": " ".join(_seating(*seat) for seat in seats),
        "host_is_away": any(
            is_away and place.player == challenge.challenger for place, is_away in seats
        ),
        "lost_seat": player and not own and request.GET.get("seated") == player.pk,
        "needs_account": challenge.rated and (player is None or player.is_guest),
        "terms": terms_in_words(challenge),
        "role": _role(challenge, player, own),
        "has_open_seat": _has_open_seat(challenge),
        "form": picks_form(challenge.rules, standing=own.picks if own else None),
        "link": request.build_absolute_uri(challenge.get_absolute_url()),
    }
    return render(request, "matches/challenge.html", context)


def _answer(request: HttpRequest, challenge: Challenge, own: Place | None) -> HttpResponse:
    answer, player = request.POST.get("answer"), player_of(request)
    if answer == "accept":
        form = picks_form(challenge.rules, request, own.picks if own else None)
        if not form.is_valid():
            raise malformed(_("Choose among the options on this page."))
        picks = picks_from(challenge.rules, form.cleaned_data)
        if player is None and challenge.status_now != Challenge.Status.OPEN:
            return redirect(challenge)  # It says why, and there is no call for a new guest.
        if player is None and not _has_open_seat(challenge):
            raise challenges.no_seat_at(challenge)
        player = player_or_new_guest(request)
        challenges.accept_challenge(player, challenge.pk, picks)
        # By this, the page can tell them if they lose the seat.
        query = {"seated": player.pk} if challenge.listed_as == Challenge.Pace.LIVE else {}
        return redirect(reverse("challenge", args=[challenge.pk], query=query))
    if player and answer == "decline":
        # With no place, this is the second click of somebody who has just backed out.
        if own or not _has_open_seat(challenge):
            challenge = challenges.decline_challenge(player, challenge.pk)
        if challenge.status_now == Challenge.Status.OPEN:
            messages.info(request, _("You backed out. Your seat is open again."))
        else:
            messages.info(request, _("You declined the challenge."))
    elif player and answer == "withdraw":
        challenges.withdraw_challenge(player, challenge.pk)
        messages.info(request, _("You withdrew the challenge."))
    else:
        raise malformed(_("That is not an answer you can give to this challenge."))
    return redirect("play")


def _seating(place: Place, is_away: bool) -> str:
    """site/challenge.js words the API's reply alike, to see whether anything has changed."""
    state = "away" if is_away else "ready" if place.accepted else "invited"
    return f"{place.player_id}:{state}" if place.player_id else "open"


def _role(challenge: Challenge, player: Player | None, own: Place | None) -> str:
    if player == challenge.challenger:
        return "sender"
    if own:
        return "accepted" if own.accepted else "invited"
    return "welcome" if _has_open_seat(challenge) else "onlooker"


def _has_open_seat(challenge: Challenge) -> bool:
    return any(place.player is None for place in challenge.places.all())
