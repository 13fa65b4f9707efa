"""Does a leaderboard get slower as it grows? Compares one of a million rows with one of 1,000.

    python -m benchmarks.leaderboard_growth
    DATABASE_URL=postgres://user@host/name python -m benchmarks.leaderboard_growth

It makes a throwaway database, and exits with 1 if a ratio is over the target.
"""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial

from django.db import connection

from benchmarks.wallet_growth import throwaway_database

SMALL, LARGE = 1000, 1_000_000
ROUNDS = 50
TARGET = 2.0
# Rows are marked as retired only so that one player can stand in for them all.
FILL = """
    INSERT INTO ratings_rating (player_id, season_id, pool, is_person, value, matches,
        ladder_matches, won, drawn, lost, is_listed, is_retired)
    WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < %s)
    SELECT %s, 1, %s, n %% 10 = 0, 1000 + n * 1000.0 / %s, 20, 20, 10, 0, 10, TRUE, TRUE
    FROM numbers
"""


def fill(pool_key: str, rows: int) -> dict[str, Callable[[], object]]:
    """Gives the reads to time."""
    from accounts.models import Player
    from common.db.paging import page_of
    from ratings.leaderboards import leaderboard
    from ratings.models import Rating
    from ratings.pools import POOLS
    from ratings.seasons import current_season

    board = partial(leaderboard, POOLS[pool_key], current_season())
    with connection.cursor() as cursor:
        cursor.execute(FILL, [rows, Player.objects.create_user(pool_key).pk, pool_key, rows])
        cursor.execute("ANALYZE ratings_rating")
    halfway = page_of(
        Rating.objects.filter(pool=pool_key, value__lt=1550), None, ("value", "id"), 1
    )
    return {
        "first page": board,
        "a page halfway down": partial(board, "", f"0.0.0.{halfway.next}"),
        "people only": partial(board, "people"),
        "agents only, halfway down": partial(board, "agents", f"0.0.0.{halfway.next}"),
    }


def milliseconds(read: Callable[[], object]) -> float:
    start = time.perf_counter()
    read()
    return 1000 * (time.perf_counter() - start)


def main() -> int:
    with throwaway_database():
        from ratings.pools import POOLS

        small, large = map(fill, POOLS, (SMALL, LARGE))
        ratios = []
        for name in small:
            pairs = [(milliseconds(small[name]), milliseconds(large[name])) for _n in range(ROUNDS)]
            few, many = (statistics.median(times) for times in zip(*pairs, strict=True))
            ratios.append(many / few)
            print(f"{name:28}{few:7.2f} ms {many:7.2f} ms  ratio {many / few:.2f}")
    return int(max(ratios) > TARGET)


if __name__ == "__main__":
    sys.exit(main())
