"""What is measured: the permissions table, every admin list, and all that runs on a timer."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib import admin
from django.test import RequestFactory
from django.urls import reverse
from django.utils.module_loading import import_string

from accounts.players import house_bot
from gateway.courier.claims import claim_due
from gateway.polling.news import standing_of
from matches.streams.hub import _revisions
from notifications.pushing.claims import claim_due as claim_pushes
from tests.gridlock.permissions.rows import Row
from tests.gridlock.permissions.table import ROWS
from tests.gridlock.permissions.visiting import Visitor

Probe = tuple[str, Callable[[], object]]

# Those with a long history first.
ROLES = ("player", "agent", "organiser", "support", "fair play", "superuser", "stranger")
NEWCOMER = "another player"
PERSONAL = ("/api/v1/me", "/api/v1/wallet", "/account/", "/play", "/wallet", "/ladder")
SEARCHES = ("Alice", "bob@example.com", "{opponent}", "a", "nobody")


def every_probe(world: Any) -> dict[str, Callable[[], object]]:
    visitor = Visitor(world)

    def ask(row: Any, role: str) -> int:
        status: int = visitor.ask(row, role).status
        if status >= 400 and status != row.gives and not row.shows:
            raise SystemExit(f"{row.request} as {role} gave {status}.")
        return status

    probes = dict(_timers(world))
    for row, role in (*_table(), *_more_lists(world), *_admin_lists(world)):
        action = row.sends.get("action", "") if isinstance(row.sends, dict) else ""
        words = [row.request, action, "(router)" * row.by_router, "as", role]
        probes[" ".join(filter(None, words))] = partial(ask, row, role)
    return probes


def _timers(world: Any) -> Iterator[Probe]:
    for name, entry in settings.CELERY_BEAT_SCHEDULE.items():
        yield f"beat: {name}", import_string(str(entry["task"])).run
    yield "courier: claims", partial(claim_due, 200)
    yield "courier: people's pushes", partial(claim_pushes, [])
    yield "web: long polls", partial(standing_of, [world.agent.pk, world.cast[NEWCOMER].pk])
    yield "web: streams", partial(_revisions, [world.game.pk, world.agents_game])


def _table() -> Iterator[tuple[Any, str]]:
    for row in ROWS:
        if role := next((each for each in ROLES if each in row.who_may), None):
            yield row, role
        if NEWCOMER in row.who_may and row.address.startswith(PERSONAL):
            yield row, NEWCOMER


def _more_lists(world: Any) -> Iterator[tuple[Any, str]]:
    addresses = [f"/players/{world.agent.name}", "/tournaments/{past_event}", "/leaderboard"]
    for name in (house_bot("random").name, "Alice", "Bob"):
        addresses += [f"/players/{name}", f"/players/{name}/preview.png"]
        statuses = ("", "active", "finished", "aborted")
        addresses += [f"/api/v1/games?player={name}&status={status}" for status in statuses]
    addresses += [f"/api/v1/games?status={status}" for status in ("finished", "aborted")]
    addresses += [f"/api/v1/tournaments?{query}" for query in ("status=open", "game=tactics")]
    addresses += [f"/leaderboard?game=classic&kind={kind}" for kind in ("people", "agents")]
    yield from ((Row(f"GET {address}", set()), "stranger") for address in addresses)
    for query in ("show=tests", "start=2020-01-01", "csv=credits", "csv=players"):
        yield Row(f"GET /admin/portal/dailysum/?{query}", set()), "analyst"
    into_a_long_history = {"keep": "{player}", "confirmed": "{player}", "reason": "Measuring"}
    yield Row("POST /admin/merge/{newcomer}/", set(), into_a_long_history), "support"


def _admin_lists(world: Any) -> Iterator[tuple[Any, str]]:
    """Each with every search, every choice of every filter, every sorting, and a later page."""
    request = RequestFactory().get("/")
    request.user = world.cast["superuser"]
    for model, model_admin in admin.site._registry.items():
        rows = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        listed = model_admin.get_changelist_instance(request)
        if not listed.multi_page:
            continue  # It doesn't grow, and the table has its first page.
        queries = ["", "?p=2"]
        queries += [f"?q={term}" for term in SEARCHES if listed.search_fields]
        for each in listed.filter_specs:
            queries += [str(choice["query_string"]) for choice in each.choices(listed)][1:]
        for number, column in enumerate(listed.list_display):
            if listed.get_ordering_field(column):
                queries.append(f"?o={number}")
        roles = ["superuser", *(["organiser"] if model._meta.app_label == "tournaments" else [])]
        yield from ((Row(f"GET {rows}{query}", set()), role) for query in queries for role in roles)
