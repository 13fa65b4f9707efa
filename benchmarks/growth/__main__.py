"""Does anything cost more on a site ten times the size? Compares 100,000 actions with a million.

    python -m benchmarks.growth [--only PATTERN] [--actions N] [--explain]

It starts a PostgreSQL of its own, and needs Linux. It exits with 1 if a ratio is over the target.
"""

import argparse
import os
import sys

import django

from benchmarks.stack import production_stack


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="measure what this regular expression finds")
    parser.add_argument("--actions", type=int, default=100_000, help="on the smaller site")
    parser.add_argument("--explain", action="store_true", help="plan each failure's slowest query")
    options = parser.parse_args()
    with production_stack() as stack:
        os.environ.pop("REDIS_URL", None)
        os.environ.update(
            DJANGO_SETTINGS_MODULE="tests.settings",
            DATABASE_URL=stack.database_url("postgres"),
            no_proxy="127.0.0.1",
        )
        django.setup()
        from benchmarks.growth.comparing import compare
        from benchmarks.growth.sites import two_sites

        with two_sites(options.actions) as (world, sites):
            return int(not compare(world, sites, options.only, options.explain))


if __name__ == "__main__":
    sys.exit(main())
