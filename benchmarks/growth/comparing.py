"""Each probe on both sites in turn. Its cost is the CPU time of Python and of PostgreSQL."""

import gc
import re
import statistics
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django.apps import apps
from django.core.cache import cache
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from benchmarks.growth.probes import every_probe
from benchmarks.growth.sites import Site

TARGET = 1.5
FEWEST_ROUNDS, MOST_ROUNDS = 2, 12
LOOK_CLOSER_ABOVE = 1.25
MOST_SECONDS_A_PROBE = 3
# Their job is every row: of the ledger, or of one player or login provider with ten times as many.
READ_IT_ALL = re.compile(
    r"beat: audit-wallets|GET \S+/export as player|POST /admin/merge/.player.*"
    r"|POST /agents/.agent./delete .*|POST /admin/socialaccount/socialapp/.*delete.*"
)
COUNTED = (
    *("matches.Action", "matches.Game", "accounts.Player", "wallet.Transfer", "wallet.Entry"),
    *("wallet.Purchase", "ratings.Rating", "tournaments.Tournament"),
)


class Figure(NamedTuple):
    ratio: float
    small: float
    large: float
    name: str


def compare(world: Any, sites: Sequence[Site], only: str, explain: bool) -> bool:
    """Prints the figures, worst first, and says whether the target holds."""
    _print_sizes(sites)
    sites[0].use()
    probes = {name: call for name, call in every_probe(world).items() if re.search(only, name)}
    gc.freeze()
    gc.disable()  # A collection would land on one side or the other.
    figures = sorted((_measure(name, call, sites) for name, call in probes.items()), reverse=True)
    print(f"\n{'ratio':>6}{'small, ms':>11}{'large, ms':>11}")
    for ratio, small, large, name in figures:
        note = " (every row)" if READ_IT_ALL.fullmatch(name) else ""
        print(f"{ratio:6.2f}{1000 * small:11.2f}{1000 * large:11.2f}  {name}{note}")
    over = [
        each for each in figures if each.ratio > TARGET and not READ_IT_ALL.fullmatch(each.name)
    ]
    median = statistics.median(each.ratio for each in figures)
    print(f"\n{len(figures)} measured, with a median of {median:.2f}. {len(over)} over {TARGET}.")
    for each in over if explain else ():
        print(f"\n{each.name}\n{_slowest_plan(probes[each.name], sites[1])}")
    return not over


def _print_sizes(sites: Sequence[Site]) -> None:
    for label in COUNTED:
        counts = []
        for site in sites:
            site.use()
            counts.append(apps.get_model(label).objects.count())
        print(f"{label:24}{counts[0]:11,}{counts[1]:11,}")


def _measure(name: str, call: Callable[[], object], sites: Sequence[Site]) -> Figure:
    """By each side's best round: a cold start or a busy neighbour can only add to one."""
    gc.collect()
    rounds: list[list[float]] = []
    while True:
        rounds.append([_seconds(call, site) for site in sites])
        small, large = map(min, zip(*rounds, strict=True))
        is_level = max(large / small, small / large) < LOOK_CLOSER_ABOVE
        enough = FEWEST_ROUNDS if is_level else MOST_ROUNDS
        if len(rounds) >= enough or len(rounds) * large > MOST_SECONDS_A_PROBE:
            return Figure(large / small, small, large, name)


def _seconds(call: Callable[[], object], site: Site) -> float:
    """With an empty cache, which would hide what it saves. Whatever it writes is rolled back."""
    site.use()
    cache.clear()
    with transaction.atomic():
        backend, python = site.backend_seconds(), time.process_time()
        call()
        python = time.process_time() - python
        transaction.set_rollback(True)
    return python + site.backend_seconds() - backend


def _slowest_plan(call: Callable[[], object], site: Site) -> str:
    site.use()
    with CaptureQueriesContext(connection) as queries:
        _seconds(call, site)
    slowest = max(queries, key=lambda query: float(query["time"]))["sql"]
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(f"EXPLAIN (ANALYZE, COSTS OFF) {slowest}")
        plan = [line for (line,) in cursor.fetchall()]
        transaction.set_rollback(True)
    return "\n".join(line[:200] for line in plan)
