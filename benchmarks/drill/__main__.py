"""A fault drill: while two events and purchases run, each process and service is killed in turn.

    python -m benchmarks.drill

It starts its own PostgreSQL, Redis and site, takes a few minutes, and exits with 1 if anything
was lost. Last, it backs the database up, restores it and checks the copy.
"""

import asyncio
import os
import secrets

import django

from benchmarks.stack import production_stack


def main() -> None:
    with production_stack(REVENUECAT_WEBHOOK_AUTH=secrets.token_hex(16)) as stack:
        os.environ.update(stack.env, DJANGO_SETTINGS_MODULE="gridlock.settings")
        django.setup()
        from benchmarks.drill.faults import run_drill
        from benchmarks.drill.verdict import findings

        users = asyncio.run(run_drill(stack))
        checked = findings(stack, users)
    for claim, holds in checked.items():
        print(f"{'ok    ' if holds else 'FAILED'} {claim}")
    raise SystemExit(0 if all(checked.values()) else 1)


main()
