"""The card on which a person enters themselves or their agents."""

from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.credentials.identity import player_of
from accounts.models import Player
from common.errors import Refusal, malformed
from matches.pages.choices import picks_form, picks_from
from tournaments.access import access_tournament, may_see
from tournaments.entering import check_in, entries, waiting_list
from tournaments.entering.pauses import pause_entry
from tournaments.models import Entry, Tournament
from tournaments.pages import entry_wording
from tournaments.record import Record

Status = Entry.Status


class Candidate(NamedTuple):
    player: Player
    entry: Entry | None
    can: str
    """One of "join", "wait", "return" and "leave"; or nothing."""
    removal: str = ""
    fee: str = ""
    question: str = ""
    """Asked before leaving."""
    may_pause: bool = False
    may_check_in: bool = False
    standing: str = ""
    """Their place on the waiting list, that they have checked in, or why they have no place."""


class EntryForm(forms.Form):
    join = forms.CharField(required=False, max_length=32)
    leave = forms.CharField(required=False, max_length=32)
    pause = forms.CharField(required=False, max_length=32)
    wait = forms.CharField(required=False, max_length=32)
    check_in = forms.CharField(required=False, max_length=32)
    pay = forms.IntegerField(required=False)
    entry_code = forms.CharField(required=False, max_length=200)


def candidates(record: Record, me: Player | None) -> list[Candidate]:
    tournament = record.tournament
    players = [player for player in _own_players(me, tournament) if tournament.admits(player)]
    # The record lacks those whom the organiser withdrew before the start.
    own = tournament.entries.filter(player__in=players).concerned()
    by_player = {entry.player_id: entry for entry in own}
    offer = "join" if tournament.takes_entries else ""
    if offer and players and not entries.room_in(tournament):
        offer = "wait" if waiting_list.takes_waiters(tournament) else ""
    return [
        _with_entry(tournament, player, by_player[player.pk], offer)
        if player.pk in by_player
        else Candidate(player, None, offer)
        for player in players
        if offer or player.pk in by_player
    ]


def _with_entry(tournament: Tournament, player: Player, entry: Entry, offer: str) -> Candidate:
    removal = entry_wording.removal_in_words(entry)
    if entry.left_because and not removal:
        return Candidate(player, entry, offer, standing=entry_wording.why_left_in_words(entry))
    if entry.is_in_or_waiting:
        can = "leave" if not tournament.is_over and entries.may_leave(tournament, entry) else ""
    else:
        can = "return" if not removal and entries.may_come_back(tournament, entry) else ""
    fee = entry_wording.fee_in_words(tournament, entry)
    question = entry_wording.question_before_leaving(tournament, entry) if can == "leave" else ""
    may_pause = can == "leave" and entry.is_active and tournament.system.is_continuous
    is_asked = can == "leave" and tournament.check_in_is_open
    is_present = is_asked and check_in.present(tournament).filter(pk=entry.pk).exists()
    standing = [_("Checked in")] if is_present else []
    if place := waiting_list.place_of(entry):
        standing.insert(0, _("Number %d on the waiting list") % place)
    may_check_in = is_asked and not is_present
    return Candidate(
        player, entry, can, removal, fee, question, may_pause, may_check_in, " · ".join(standing)
    )


@require_POST
def enter_or_leave(request: HttpRequest, tournament_id: str) -> HttpResponse:
    me = player_of(request)
    tournament = access_tournament(me, tournament_id)
    if me is None or (me.is_guest and me.only_event_id != tournament.pk):
        return redirect(f"{reverse('account_login')}?next={tournament.get_absolute_url()}")
    try:
        messages.success(request, _act(request, tournament, me))
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect(tournament if may_see(me, tournament) else "join")


def _act(request: HttpRequest, tournament: Tournament, me: Player) -> str:
    form, picks = EntryForm(request.POST), picks_form(tournament.rules, request)
    if not (form.is_valid() and picks.is_valid()):
        raise malformed(_("Choose among the options on this page."))
    asked = form.cleaned_data
    named = (asked["join"], asked["leave"], asked["pause"], asked["wait"], asked["check_in"])
    player = next((p for p in _own_players(me, tournament) if p.pk in named), None)
    if player is None:
        raise Refusal(403, "not_yours", _("You can enter yourself and your own agents."))
    if asked["check_in"]:
        check_in.check_in(tournament.pk, player)
        return _("%s has checked in.") % player.name
    if asked["pause"]:
        pause_entry(tournament.pk, player)
        return _("%s is paused, and keeps their points.") % player.name
    if asked["leave"]:
        if not entries.leave(tournament.pk, player):
            return _("%s has no match left to play, and keeps their place.") % player.name
        return _("%s has left the event.") % player.name
    entry = entries.join(
        tournament.pk,
        player,
        pay=asked["pay"],
        entry_code=asked["entry_code"],
        picks=picks_from(tournament.rules, picks.cleaned_data) if player == me else None,
        wait=bool(asked["wait"]),
    )
    if entry.waiting_since:
        return _("%s is on the waiting list.") % player.name
    return _("%s is in the event.") % player.name


def _own_players(me: Player | None, tournament: Tournament) -> list[Player]:
    if me and me.only_event_id == tournament.pk:
        return [me]
    if me is None or not me.is_person:
        return []
    return [me, *me.agents.filter(is_active=True).order_by("name_key")]
