"""One agent's page, for its owner. Every form on it posts back with an `action`."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.credentials.identity import signed_in
from accounts.models import Agent
from accounts.players import find_player, house_bot
from common.errors import Refusal, malformed, not_found
from gateway import agents, deliveries, presence
from gateway.events import content_type_of
from gateway.pages.forms import ChallengeForm, LimitForm, SettingsForm, TestGameForm
from gateway.pages.ladders import ladders_of
from gateway.profiles import picks_in_words
from matches.listings import listed_challenges
from matches.setup import challenges
from matches.setup.entrants import entrant_for
from matches.setup.practice import start_practice
from matches.setup.terms import Proposal
from ratings.ladder import queue
from ratings.ladder.terms import SLOW_TURN_SECONDS
from ratings.pools import pool_named
from wallet.ledger.allowances import spent_today

CHALLENGES_SHOWN = 20


class AgentPage:
    def __init__(self, request: HttpRequest, agent: Agent) -> None:
        self.request = request
        self.agent = agent
        self.action = request.POST.get("action", "")
        sent = {self.action: request.POST}
        first = {"game": next(iter(agent.games), settings.GRIDLOCK_DEFAULT_GAME)}
        self.settings = SettingsForm(agent, sent.get("settings"))
        self.limit = LimitForm(sent.get("limit"), initial={"dailyLimit": agent.daily_limit})
        self.test = TestGameForm(sent.get("test"), initial=first)
        self.challenge = ChallengeForm(sent.get("challenge"), initial=first)

    def act(self) -> HttpResponse:
        actions: dict[str, tuple[Callable[[], HttpResponse], forms.Form | None]] = {
            "settings": (self._save_settings, self.settings),
            "limit": (self._set_limit, self.limit),
            "test": (self._start_test_game, self.test),
            "challenge": (self._issue_challenge, self.challenge),
            "join": (self._join_ladder, None),
            "leave": (self._leave_ladder, None),
            "ping": (self._ping, None),
            "rotate-key": (self._rotate_key, None),
            "rotate-secret": (self._rotate_secret, None),
            **dict.fromkeys(("accept", "decline", "withdraw"), (self._answer_challenge, None)),
        }
        if self.action not in actions:
            raise malformed(_("That is not something this page can do."))
        do, form = actions[self.action]
        try:
            return do() if form is None or form.is_valid() else self.show(400)
        except Refusal as refusal:
            if form is None:
                messages.error(self.request, refusal.message)
            else:
                form.add_error(None, refusal.message)
            return self.show(refusal.status)

    def show(self, status: int = 200) -> HttpResponse:
        player = self.agent.player
        context = {
            "page": self,
            "picks": picks_in_words(self.agent),
            "ladders": ladders_of(self.agent),
            "game_in_play": queue.ladder_game_of(player),
            "spent_today": spent_today(player),
            "challenges": listed_challenges(player).order_by("-created_at")[:CHALLENGES_SHOWN],
            **_log_context(self.request, self.agent),
        }
        return render(self.request, "gateway/agent.html", context, status=status)

    def _done(self, message: str) -> HttpResponse:
        messages.success(self.request, message)
        return redirect("agent", self.agent.pk)

    def _save_settings(self) -> HttpResponse:
        agents.change_agent(self.agent.pk, self.settings.given())
        return self._done(_("The settings are saved."))

    def _set_limit(self) -> HttpResponse:
        agents.set_daily_limit(self.agent, self.limit.cleaned_data["dailyLimit"])
        return self._done(_("The daily limit is saved."))

    def _start_test_game(self) -> HttpResponse:
        chosen = self.test.cleaned_data
        host, bot = entrant_for(self.agent.player), entrant_for(house_bot(chosen["bot"]))
        return redirect(start_practice(host, [bot], Proposal(chosen["game"])).game)

    def _issue_challenge(self) -> HttpResponse:
        name = self.challenge.cleaned_data["opponent"]
        host, opponents = entrant_for(self.agent.player), [find_player(name)] if name else []
        issued = challenges.issue_challenge(host, opponents, self.challenge.proposal())
        if issued.first_game:
            return redirect(issued.first_game)
        link = self.request.build_absolute_uri(issued.get_absolute_url())
        return self._done(_("The challenge is open, at %(link)s") % {"link": link})

    def _answer_challenge(self) -> HttpResponse:
        player, challenge_id = self.agent.player, self.request.POST.get("challenge", "")
        if not listed_challenges(player).filter(pk=challenge_id.replace("\0", "")).exists():
            raise not_found(_("That challenge is no longer open."))
        if self.action == "accept":
            game = challenges.accept_challenge(player, challenge_id, {}).first_game
            return redirect(game) if game else self._done(_("Accepted. Others have yet to."))
        if self.action == "decline":
            challenges.decline_challenge(player, challenge_id)
        else:
            challenges.withdraw_challenge(player, challenge_id)
        return self._done(_("The challenge is closed."))

    def _join_ladder(self) -> HttpResponse:
        pool = pool_named(self.request.POST.get("pool", ""))
        asked = {"turnSeconds": SLOW_TURN_SECONDS} if "slow" in self.request.POST else {}
        queue.join(self.agent.player, pool, asked, takes_bots="bots" in self.request.POST)
        return self._done(_("It is on the ladder of %s.") % pool.title)

    def _leave_ladder(self) -> HttpResponse:
        pool = pool_named(self.request.POST.get("pool", ""))
        queue.leave(self.agent.player, pool)
        return self._done(_("It has left the ladder of %s. A match in play goes on.") % pool.title)

    def _ping(self) -> HttpResponse:
        presence.ping(self.agent)
        return redirect(reverse("agent", args=[self.agent.pk]) + "#log")

    def _rotate_key(self) -> HttpResponse:
        return self._show_once(api_key=agents.rotate_key(self.agent))

    def _rotate_secret(self) -> HttpResponse:
        return self._show_once(webhook_secret=agents.rotate_secret(self.agent))

    def _show_once(self, **secrets: str) -> HttpResponse:
        context = {"agent": self.agent, "is_rotation": True, **secrets}
        return render(self.request, "gateway/secrets.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def agent_page(request: HttpRequest, agent_id: str) -> HttpResponse:
    page = AgentPage(request, _own_agent(request, agent_id))
    return page.act() if request.method == "POST" else page.show()


@require_safe
@never_cache
@login_required
def log_rows(request: HttpRequest, agent_id: str) -> HttpResponse:
    """The log alone, with which the page's script keeps it fresh."""
    return render(request, "gateway/log.html", _log_context(request, _own_agent(request, agent_id)))


@require_safe
@never_cache
@login_required
def sent_body(request: HttpRequest, agent_id: str, delivery_id: str) -> HttpResponse:
    """The very bytes that were pushed, to send again to an agent under a debugger."""
    delivery = get_object_or_404(_own_agent(request, agent_id).player.deliveries, pk=delivery_id)
    sent = deliveries.sent_in(delivery)
    return HttpResponse(sent, content_type=content_type_of(sent))


def _own_agent(request: HttpRequest, agent_id: str) -> Agent:
    return agents.owned_agent(signed_in(request), agent_id)


def _log_context(request: HttpRequest, agent: Agent) -> dict[str, Any]:
    log = deliveries.log_of(agent.player, request.GET)
    return {
        "agent": agent,
        "log": [(row, *deliveries.excerpts_of(row)) for row in log.rows],
        "next_cursor": log.next,
        "faults_only": request.GET.get("verdict") == deliveries.FAULTS,
    }
