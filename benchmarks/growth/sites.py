"""Two databases that hold the same present, and one of them ten times the past."""

import math
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.test import override_settings
from django.utils import timezone

from benchmarks.growth import copying, history
from common.background import heartbeats
from matches.models import Action
from portal.figures.summing import catch_up
from tests.gridlock.permissions.world import SETTINGS, World
from tests.support.providers.admob import FakeAdMob
from tests.support.providers.fixtures import post
from tests.support.providers.loopback import serving
from tests.support.providers.revenuecat import FakeRevenueCat
from tests.support.providers.stripe import FakeStripe

GROWTH = 10
# With no parallel workers, all of a query's work is in the one process that is timed.
OPTIONS = {"options": "-c max_parallel_workers_per_gather=0 -c synchronous_commit=off"}


class Site:
    def __init__(self, name: str) -> None:
        usual = connections[DEFAULT_DB_ALIAS]
        self.name = name
        self._connection = type(usual)({**usual.settings_dict, "NAME": name, "OPTIONS": OPTIONS})

    def use(self) -> None:
        connections[DEFAULT_DB_ALIAS] = self._connection

    def backend_seconds(self) -> float:
        self._connection.ensure_connection()
        process = self._connection.connection.info.backend_pid
        return int(Path(f"/proc/{process}/schedstat").read_text().split()[0]) / 1e9

    def copy_as(self, name: str) -> "Site":
        self.use()
        with connection.cursor() as cursor:
            cursor.execute(f"CREATE DATABASE {name} TEMPLATE {self.name}")
        return Site(name)


@contextmanager
def two_sites(actions: int) -> Iterator[tuple[Any, list[Site]]]:
    """Gives the permissions test's world, and the small and the large site that both hold it."""
    with ExitStack() as stack:
        stripe = FakeStripe(stack.enter_context(serving()), post)
        revenuecat = FakeRevenueCat(stack.enter_context(serving()), post)
        admob = FakeAdMob(stack.enter_context(serving()))
        settings = {**SETTINGS, **stripe.settings, **revenuecat.settings, **admob.settings}
        settings["EMAIL_BACKEND"] = "django.core.mail.backends.dummy.EmailBackend"
        stack.enter_context(override_settings(ALLOWED_HOSTS=["testserver"], **settings))
        small = Site("postgres").copy_as("small")
        small.use()
        world = World(stripe, revenuecat, admob)
        history.prepare_veterans(world)
        present = copying.all_rows()
        history.live_a_while(world)
        past = copying.rows_since(present)
        # Time stands still, so that nothing falls due between one measurement and the next.
        now = timezone.now()
        stack.enter_context(patch.object(timezone, "now", lambda: now))
        for name in (heartbeats.SWEEP, heartbeats.BOTS, heartbeats.COURIER):
            heartbeats.beat(name)
        copies = math.ceil(actions / len(past[Action]))
        _fill(small, past, 1, copies)
        large = small.copy_as("large")
        _fill(large, past, copies + 1, GROWTH * copies)
        yield world, [small, large]


def _fill(site: Site, past: copying.Rows, first: int, last: int) -> None:
    site.use()
    copying.copy(past, first, last)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
        catch_up(math.inf)  # As beat would have.
        cursor.execute("VACUUM ANALYZE")  # As autovacuum would have, by now.
        cursor.execute("CHECKPOINT")
