"""What some games come to, as nested counts. Totals add up, so no reader goes through the games."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import Any, TypeAlias, cast

from toolkit.exam import Outcome
from toolkit.shapes import Usage

Totals: TypeAlias = dict[str, Any]
"""`levels`, `maps`, `seats` and `endings` each count `won`, `drawn` and `lost` for every value.
Beside them are `moves`, `refusals`, `timeouts`, `usage`, and how many moves took each `seconds`."""

POINTS = {"won": 1.0, "drawn": 0.5, "lost": 0.0}


def summed(parts: Iterable[Totals]) -> Totals:
    total: Totals = {}
    for part in parts:
        for key, value in part.items():
            if isinstance(value, dict):
                total[key] = summed([total.get(key, {}), value])
            else:
                total[key] = total.get(key, 0) + value
    return total


def outcomes_in(totals: Totals) -> Iterator[Outcome]:
    for level, record in totals.get("levels", {}).items():
        for result, count in record.items():
            yield from repeat(Outcome(level, POINTS[result]), count)


def records_in(totals: Totals, by: str) -> dict[str, dict[str, int]]:
    """Wins, draws and losses for each value, in the values' order."""
    return {
        value: {result: record.get(result, 0) for result in POINTS}
        for value, record in sorted(totals.get(by, {}).items())
    }


def counted_seconds(times: Iterable[float]) -> dict[str, int]:
    """To two significant figures, so that there are few kinds however many moves there were."""
    return dict(Counter(f"{seconds:.2g}" for seconds in times))


def median_seconds(totals: Totals) -> float | None:
    counts = sorted((float(seconds), n) for seconds, n in totals.get("seconds", {}).items())
    left = sum(count for _seconds, count in counts) / 2
    for seconds, count in counts:
        if (left := left - count) <= 0:
            return seconds
    return None


def usage_in(totals: Totals) -> Usage:
    """It has only what the agent declared."""
    return cast("Usage", {key: round(sum_, 9) for key, sum_ in totals.get("usage", {}).items()})
