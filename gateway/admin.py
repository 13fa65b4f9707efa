"""Staff see how agents are set up and how their pushes fare, but no key, live turn or memo."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from yarl import URL

from accounts.models import Agent, Player
from accounts.search import SearchedByPlayer, ids_matching
from common.staff.admin_tools import ReadOnly
from gateway.deliveries import excerpts_of, may_hold_memo
from gateway.models import Delivery
from matches.models import Game


@admin.register(Agent)
class AgentAdmin(ReadOnly, SearchedByPlayer):
    list_display = ["player", "owner", "callback_host", "last_reachable_at", "is_active"]
    list_filter = ["auto_join", "accept_challenges", "player__is_active"]
    list_select_related = ["player__owner"]
    ordering = ["-player__date_joined"]
    search_help_text = _("An agent or its owner: an id, an e-mail address, or the start of a name.")
    fields = [
        *("player", "owner", "is_active", "callback_host", "last_reachable_at", "games", "picks"),
        *("version", "model", "description", "homepage", "reason_live"),
        *("auto_join", "accept_challenges", "max_games", "daily_limit", "records"),
    ]

    def search(self, request: HttpRequest, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        found = ids_matching(request, term)
        owned = Player.objects.filter(owner__in=found).values_list("pk", flat=True)
        return rows.filter(pk__in=[*found, *owned])

    @admin.display(description=_("owner"))
    def owner(self, agent: Agent) -> str | None:
        return agent.player.owner.name if agent.player.owner else None

    @admin.display(description=_("active"), boolean=True)
    def is_active(self, agent: Agent) -> bool:
        return agent.player.is_active

    @admin.display(description=_("callback's host"))
    def callback_host(self, agent: Agent) -> str | None:
        """The rest of an address may hold a secret."""
        return URL(agent.callback_url).host_port_subcomponent

    @admin.display(description=_("records"))
    def records(self, agent: Agent) -> str:
        return format_html(
            '<a href="{games}?q={id}">{}</a> · <a href="{deliveries}?q={id}">{}</a>',
            _("Games"),
            _("Deliveries"),
            games=reverse("admin:matches_game_changelist"),
            deliveries=reverse("admin:gateway_delivery_changelist"),
            id=agent.pk,
        )


@admin.register(Delivery)
class DeliveryAdmin(ReadOnly, SearchedByPlayer):
    list_display = ["sent_at", "agent", "event", "game_id", "attempt", "verdict", "status"]
    list_filter = ["verdict"]
    list_select_related = ["agent"]
    ordering = ["-id"]
    searched_players = ("agent",)
    search_help_text = _("An agent's id, or the start of its name.")
    fields = [
        *("sent_at", "agent", "event", "game_id", "attempt", "verdict", "status"),
        *("latency_ms", "host", "webhook_id", "contents"),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).defer("sent", "reply")

    @admin.display(description=_("contents"))
    def contents(self, delivery: Delivery) -> str:
        """A refusal's reason can give a hidden move away, as the bodies do."""
        if Game.objects.filter(pk=delivery.game_id, status=Game.Status.ACTIVE).exists():
            return str(_("Shown once the game is over."))
        if may_hold_memo(delivery):
            return str(_("Not shown: it may hold a memo, which is the agent's alone."))
        return format_html(
            "<p>{}</p><p><code>{}</code></p><p><code>{}</code></p>",
            delivery.detail,
            *excerpts_of(delivery),
        )
