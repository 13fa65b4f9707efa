"""/join: a code, a nickname, and you are in. A QR code leads here with the code filled in."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts import guests
from accounts.credentials.identity import player_of
from accounts.models import Player
from common.errors import Refusal
from matches.models import Game, Seat
from matches.pages.choices import picks_form, picks_from
from tournaments.access import events_listed_for, may_see
from tournaments.entering import door, entries
from tournaments.entering.newcomers import enter_as_guest
from tournaments.entering.waiting_list import takes_waiters
from tournaments.hosting.returns import come_back
from tournaments.models import Entry, Tournament
from tournaments.viewing.links import let_watch

_AS_TYPED = {"autocomplete": "off", "autocorrect": "off", "spellcheck": "false"}


class JoinForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("Code"),
        max_length=200,
        widget=forms.TextInput({**_AS_TYPED, "autocapitalize": "characters", "class": "code"}),
    )
    nickname = forms.CharField(
        label=gettext_lazy("Nickname"),
        max_length=200,
        required=False,
        help_text=gettext_lazy("Letters, digits or emoji, with no spaces. The others will see it."),
        widget=forms.TextInput(_AS_TYPED),
    )
    wait = forms.BooleanField(required=False)
    agent = forms.CharField(required=False, max_length=32)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def join_page(request: HttpRequest, code: str = "") -> HttpResponse:
    me, status, opened = player_of(request), 200, None
    is_sent = request.method == "POST"
    form = JoinForm(request.POST if is_sent else {"code": code} if code else None)
    if form.is_valid():
        try:
            address = request.META.get("REMOTE_ADDR", "")
            opened = door.open_with(form.cleaned_data["code"], me, address)
            if opened.event.fee:
                return _to_its_own_page(opened.event, me)
            if is_sent:
                _enter(request, opened, me, form.cleaned_data)
                return _onwards(opened)
            if not opened.returning and not _entry_of(me, opened.event):
                entries.check_takes_entries(opened.event)
        except Refusal as refusal:
            form.add_error(_field_at_fault(refusal, me), refusal.message)
            status = refusal.status
    elif form.is_bound:
        status = 400
    context = {"form": form, **_about(opened, me, request if is_sent else None)}
    return render(request, "tournaments/join.html", context, status=status)


@require_POST
def stop_being_guest(request: HttpRequest) -> HttpResponse:
    """For a shared computer, and for whoever wants their earlier guest's games back."""
    if (me := player_of(request)) and me.is_guest and me.only_event_id:
        guests.stop_being_guest(request.session)
    return redirect("join")


def _to_its_own_page(event: Tournament, me: Player | None) -> HttpResponse:
    """That says what it costs. If it is private, the code does as its viewing link would."""
    if not may_see(me, event):
        if me is None or me.is_guest:
            raise entries.account_required()
        let_watch(event, me)
    return redirect(event)


def _onwards(opened: door.Opened) -> HttpResponse:
    """A game that they have moved in doesn't open by itself, and its clock is running."""
    if opened.returning:
        theirs = Seat.objects.filter(player=opened.returning.player_id)
        if seat := theirs.filter(game__status=Game.Status.ACTIVE).first():
            return redirect("game", seat.game_id)
    return redirect(opened.event)


def _enter(
    request: HttpRequest, opened: door.Opened, me: Player | None, given: dict[str, Any]
) -> None:
    event, nickname = opened.event, given["nickname"]
    if opened.returning:
        door.check_may_return(me)
        guests.become(request.session, come_back(opened.returning))
        return
    chosen = picks_form(event.rules, request)
    picks = picks_from(event.rules, chosen.cleaned_data) if chosen.is_valid() else None
    if me and not me.is_guest and given["agent"]:
        agent = me.agents.filter(pk=given["agent"], is_active=True).first()
        if agent is None:
            raise Refusal(403, "not_yours", _("You can enter yourself and your own agents."))
        entries.join(event.pk, agent, entry_code=given["code"], wait=given["wait"])
    elif me and (not me.is_guest or me.only_event_id == event.pk):
        entries.join(
            event.pk,
            me,
            entry_code=given["code"],
            nickname=nickname,
            picks=picks,
            wait=given["wait"],
        )
    else:
        address = request.META.get("REMOTE_ADDR", "")
        guests.become(
            request.session, enter_as_guest(event, me, nickname, address, picks, wait=given["wait"])
        )


def _field_at_fault(refusal: Refusal, me: Player | None) -> str | None:
    if refusal.code == "wrong_entry_code":
        return "code"
    is_of_the_name = "suggestion" in refusal.details or refusal.code == "nickname_required"
    return "nickname" if is_of_the_name and (me is None or me.is_guest) else None


def _entry_of(me: Player | None, event: Tournament) -> Entry | None:
    return Entry.objects.filter(tournament=event, player=me).counted().first() if me else None


def _about(
    opened: door.Opened | None, me: Player | None, sent: HttpRequest | None
) -> dict[str, Any]:
    own_event = events_listed_for(me).filter(pk=me.only_event_id).first() if me else None
    if opened is None:
        return {"own_event": own_event}
    event = opened.event
    agents = me.agents.filter(is_active=True).exclude(entries__tournament=event) if me else ()
    return {
        "own_event": own_event,
        "event": event,
        "must_wait": not entries.room_in(event) and takes_waiters(event),
        "returning": opened.returning,
        "entry": _entry_of(me, event),
        "agents": [each for each in agents if event.admits(each)],
        "picks": picks_form(event.rules, sent if sent and "shown" in sent.POST else None),
    }
