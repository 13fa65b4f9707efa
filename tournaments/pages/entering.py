"""The card on which a person enters themselves or their agents."""

from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.identity import player_of
from accounts.models import Player
from common.errors import Refusal, malformed
from matches.pages.choices import pick_fields, picks_from
from tournaments import entries
from tournaments.changes import find_tournament
from tournaments.models import Entry, Tournament
from tournaments.record import Record


class Candidate(NamedTuple):
    player: Player
    entry: Entry | None
    can: str
    """One of "join", "return" and "leave"; or nothing."""


class EntryForm(forms.Form):
    join = forms.CharField(required=False, max_length=32)
    leave = forms.CharField(required=False, max_length=32)
    pay = forms.IntegerField(required=False)
    entry_code = forms.CharField(required=False, max_length=200)


def candidates(record: Record, me: Player | None) -> list[Candidate]:
    tournament = record.tournament
    by_player = {entry.player_id: entry for entry in record.entries.values()}
    has_room = tournament.takes_entries and len(by_player) < tournament.capacity

    def can(entry: Entry | None) -> str:
        if entry is None:
            return "join" if has_room else ""
        if entry.is_active:
            return "" if tournament.is_over else "leave"
        is_free = not entry.barred and entry.status != Entry.Status.DISQUALIFIED
        return "return" if is_free and entries.may_come_back(tournament) else ""

    found = [
        Candidate(player, entry := by_player.get(player.pk), can(entry))
        for player in _own_players(me)
        if tournament.admits(player)
    ]
    return [each for each in found if each.entry or each.can]


def picks_form(tournament: Tournament, request: HttpRequest | None = None) -> forms.Form:
    form = forms.Form(request.POST if request else None)
    form.fields.update(pick_fields(tournament.rules))
    return form


@require_POST
def enter_or_leave(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament, me = find_tournament(tournament_id), player_of(request)
    if me is None or me.is_guest:
        return redirect(f"{reverse('account_login')}?next={tournament.get_absolute_url()}")
    try:
        messages.success(request, _act(request, tournament, me))
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect(tournament)


def _act(request: HttpRequest, tournament: Tournament, me: Player) -> str:
    form, picks = EntryForm(request.POST), picks_form(tournament, request)
    if not (form.is_valid() and picks.is_valid()):
        raise malformed(_("Choose among the options on this page."))
    asked = form.cleaned_data
    player = next((p for p in _own_players(me) if p.pk in (asked["join"], asked["leave"])), None)
    if player is None:
        raise Refusal(403, "not_yours", _("You can enter yourself and your own agents."))
    if asked["leave"]:
        entries.leave(tournament.pk, player)
        return _("%s has left the tournament.") % player.name
    entries.join(
        tournament.pk,
        player,
        pay=asked["pay"],
        entry_code=asked["entry_code"],
        picks=picks_from(tournament.rules, picks.cleaned_data) if player == me else None,
    )
    return _("%s is in the tournament.") % player.name


def _own_players(me: Player | None) -> list[Player]:
    if me is None or not me.is_person:
        return []
    return [me, *me.agents.filter(is_active=True).order_by("name_key")]
