"""The host's own pages: the event's, an entrant's and a match's."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.credentials.identity import signed_in
from accounts.models import Player
from common.errors import Refusal, malformed
from tournaments.entering import check_in, codes, entries
from tournaments.hosting import acts, returns
from tournaments.hosting.fit import fit_of
from tournaments.models import FEWEST_ENTRANTS, Entry, Pairing, Tournament
from tournaments.pages import wording
from tournaments.pages.new_event import games_in_words
from tournaments.planning.overruns import time_warning
from tournaments.running import announcements, controls, corrections

MATCHES_ON_A_PAGE = 20
View = Callable[..., HttpResponse]


class ActForm(forms.Form):
    act = forms.CharField(max_length=32)
    round = forms.IntegerField(required=False)
    minutes = forms.IntegerField(required=False)
    reason = forms.CharField(required=False, max_length=200)
    nickname = forms.CharField(required=False, max_length=200)
    text = forms.CharField(required=False)
    announcement = forms.IntegerField(required=False)
    player = forms.CharField(required=False, max_length=32)
    result = forms.CharField(required=False, max_length=8)


def hosts_page(view: View) -> View:
    return require_http_methods(["GET", "HEAD", "POST"])(never_cache(login_required(view)))


@hosts_page
def host_page(request: HttpRequest, tournament_id: str) -> HttpResponse:
    me = signed_in(request)
    event = acts.event_run_by(me, tournament_id)
    if request.headers.get("X-Stamp") == str(event.revision):
        return HttpResponse(status=204)
    offered: dict[str, Callable[[dict[str, Any]], object]] = {
        "start": lambda given: controls.start_round_now(event.pk, me, given["round"] or 1),
        "pause": lambda given: controls.pause(event.pk, me, given["reason"]),
        "resume": lambda given: controls.resume(event.pk, me),
        "finish": lambda given: acts.finish_after_this_round(event.pk, me),
        "cancel": lambda given: controls.cancel(event.pk, me, given["reason"]),
        "announce": lambda given: announcements.announce(event.pk, me, given["text"]),
        "take_down": lambda given: announcements.take_down(
            event.pk, me, given["announcement"] or 0
        ),
        "roll_call": lambda given: check_in.call_the_roll(event.pk, me),
        "check_in": lambda given: check_in.check_in_for(acts.entry_in(event, given["player"]), me),
        "minutes": lambda given: acts.allow_minutes(event.pk, me, given["minutes"] or 0),
        "code": lambda given: acts.change_code(event.pk, me),
        "agents": lambda given: acts.enter_own_agents(event.pk, me, request.POST.getlist("agent")),
    }
    status = _act(request, offered)
    if status is None:
        return redirect("host", event.pk)
    codes.note_holder(event.entry_code, request.META.get("REMOTE_ADDR", ""))
    context = _event_context(event, me, request.GET.get("page"))
    return render(request, "tournaments/host/event.html", context, status=status)


@hosts_page
def entrant_page(request: HttpRequest, tournament_id: str, player_id: str) -> HttpResponse:
    me = signed_in(request)
    event = acts.event_run_by(me, tournament_id)
    entry = acts.entry_in(event, player_id)
    offered: dict[str, Callable[[dict[str, Any]], object]] = {
        "let_back": lambda given: returns.let_back(entry, me),
        "rename": lambda given: acts.rename_guest(entry, me, given["nickname"]),
        "remove": lambda given: controls.withdraw(entry, me, given["reason"]),
    }
    status = _act(request, offered)
    if status is None:
        return redirect("host_entrant", event.pk, player_id)
    code = returns.live_code(entry)
    context = {
        "tournament": event,
        "entry": entry,
        "now": timezone.now(),
        "code": code,
        "code_url": codes.url_with_code(code),
        "join_address": _without_scheme(codes.url_with_code("")),
        "can_remove": _can(controls.check_can_withdraw, event, entry),
    }
    return render(request, "tournaments/host/entrant.html", context, status=status)


@hosts_page
def match_page(request: HttpRequest, tournament_id: str, match_id: str) -> HttpResponse:
    me = signed_in(request)
    event = acts.event_run_by(me, tournament_id)
    pairing = acts.match_in(event, match_id)

    def correct(given: dict[str, Any]) -> None:
        corrections.correct_result(pairing, given["result"], me, given["reason"])
        messages.success(request, _("The result is corrected."))

    status = _act(request, {"correct": correct})
    if status is None:
        return redirect("host", event.pk)
    won = _("%s won")
    words = [won % pairing.a, won % pairing.b, _("A draw"), _("Both lost")]
    context = {
        "tournament": event,
        "pairing": pairing,
        "results": zip(Pairing.Outcome.values, words, strict=True),
        "chosen": request.POST.get("result", pairing.result),
        "why_not": _why_not(corrections.check_can_be_corrected, event, pairing),
    }
    return render(request, "tournaments/host/match.html", context, status=status)


def _act(
    request: HttpRequest, offered: dict[str, Callable[[dict[str, Any]], object]]
) -> int | None:
    """None once it is done. Otherwise the status to show the page with, and what was typed."""
    if request.method != "POST":
        return 200
    form = ActForm(request.POST)
    try:
        if not form.is_valid() or form.cleaned_data["act"] not in offered:
            raise malformed(_("Choose among the buttons here, and type 200 characters at most."))
        offered[form.cleaned_data["act"]](form.cleaned_data)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return refusal.status
    return None


def _event_context(event: Tournament, host: Player, page: str | None) -> dict[str, Any]:
    shown = event.entries.exclude(status=Entry.Status.LEFT, barred=False).select_related("player")
    entrants = sorted(shown, key=lambda entry: entry.player.name.casefold())
    present = sum(entry.is_active for entry in entrants)
    matches = Pairing.objects.filter(round__tournament=event, b__isnull=False)
    latest_first = matches.select_related("round", "a__player", "b__player").order_by("-pk")
    spare = host.agents.filter(is_active=True).exclude(pk__in=shown.values("player"))
    may_add = event.takes_entries and entries.room_in(event)
    return {
        "tournament": event,
        "now": timezone.now(),
        "entrants": entrants,
        "present": present,
        "progress": wording.progress_in_words(event),
        "join_url": codes.join_url(event),
        "join_address": _without_scheme(codes.url_with_code("")),
        "can_start": _can(controls.check_can_start_round, event, event.rounds_paired + 1),
        "can_finish": not event.is_finishing and _can(acts.check_can_finish, event),
        "in_play": matches.filter(result="").count(),
        "matches": Paginator(latest_first, MATCHES_ON_A_PAGE).get_page(page),
        "agents": [each for each in spare.order_by("name_key") if may_add and event.admits(each)],
        "announcements": list(event.announcements.all()),
        "time_warning": time_warning(event, present),
        **_outlook(event, present),
        **_roll(event),
    }


def _roll(event: Tournament) -> dict[str, Any]:
    """Who is here, who is not, and who waits for a place."""
    everybody = event.entries.select_related("player")
    missed = everybody.filter(left_because=Entry.LeftBecause.ABSENT)
    roll: dict[str, Any] = {
        "waiting": everybody.waiting(),
        "missed": () if event.is_over else missed,
    }
    if event.check_in_is_open:
        absent = check_in.absent(event).select_related("player")
        roll["absent"] = sorted(absent, key=lambda entry: entry.player.name.casefold())
        roll["checked_in"] = check_in.present(event).count()
    return roll


def _outlook(event: Tournament, present: int) -> dict[str, Any]:
    """Before the start: what those who have really come would play."""
    if not (event.is_coming and event.is_hosted and present >= FEWEST_ENTRANTS):
        return {}
    fit = fit_of(event, present)
    return {"fit": fit, "games": games_in_words(fit)}


def _without_scheme(url: str) -> str:
    return url.partition("://")[2]


def _why_not(check: Callable[..., None], *arguments: object) -> str:
    try:
        check(*arguments)
    except Refusal as refusal:
        return refusal.message
    return ""


def _can(check: Callable[..., None], *arguments: object) -> bool:
    return not _why_not(check, *arguments)
