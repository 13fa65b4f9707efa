"""95% intervals for the mean of scores from 0 to 1, such as those of pairs of games."""

import math
from collections.abc import Callable, Mapping
from typing import TypeAlias

Counts: TypeAlias = Mapping[float, float]
"""How often each score came up. A count need not be whole."""

TAIL = 0.02
"""Each end's chance of being wrong. It is short of 2.5%, so that long runs too stay under 5%."""
_STAKES = (0.02, 0.04, 0.08, 0.15, 0.25, 0.4, 0.6, 0.85)


def fixed_interval(counts: Counts) -> tuple[float, float]:
    """For a number of scores that was chosen beforehand.

    It is Gaffke's bound, with a beta distribution fitted to its first two moments. For wins and
    losses alone that is Clopper and Pearson's exact interval, and scores in between narrow it.
    """
    return _both_ends(_fixed_floor, counts)


def anytime_interval(counts: Counts) -> tuple[float, float]:
    """Wider, as it holds after every score at once. So a run may stop whenever it likes the look.

    A mean is ruled out once gamblers who bet against it have made 50 times their money. By Ville's
    inequality, that happens to the true mean in one run of 50 at most, on each side.
    """
    return _both_ends(_anytime_floor, counts)


def rules_out_below(counts: Counts, mean: float) -> bool:
    """Whether `anytime_interval` lies above that mean. It is far quicker than finding the ends."""
    gains = [
        sum(count * math.log1p(stake * (score / mean - 1)) for score, count in counts.items())
        for stake in _STAKES
    ]
    most = max(gains)
    average = sum(math.exp(gain - most) for gain in gains) / len(gains)
    return most + math.log(average) >= -math.log(TAIL)


def mirrored(counts: Counts) -> Counts:
    """As the other side scored."""
    return {1 - score: count for score, count in counts.items()}


def _both_ends(floor: Callable[[Counts], float], counts: Counts) -> tuple[float, float]:
    return floor(counts), 1 - floor(mirrored(counts))


def _fixed_floor(counts: Counts) -> float:
    """A low quantile of a randomly weighted mean of the scores and one imagined 0."""
    best = max(counts, default=0)
    if not best:
        return 0
    total = sum(counts.values()) + 1
    mean = sum(count * score / best for score, count in counts.items()) / total
    square = sum(count * (score / best) ** 2 for score, count in counts.items()) / total
    size = mean * (1 - mean) * (total + 1) / (square - mean**2) - 1
    a, b = mean * size, (1 - mean) * size
    return best * _last_where(lambda x: _beta_below(x, a, b) < TAIL, mean)


def _anytime_floor(counts: Counts) -> float:
    return _last_where(lambda mean: rules_out_below(counts, mean), 1)


def _last_where(holds: Callable[[float], bool], high: float) -> float:
    low = 0.0
    for _halving in range(20):
        middle = (low + high) / 2
        low, high = (middle, high) if holds(middle) else (low, middle)
    return low


def _beta_below(x: float, a: float, b: float) -> float:
    """The beta distribution's share below x, by its continued fraction. x is under the mean."""
    fraction = 1.0
    for m in range(10 + math.isqrt(int(a + b)), -1, -1):
        even = (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2))
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        fraction = 1 + odd / (1 + even / fraction)
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    return math.exp(a * math.log(x) + b * math.log1p(-x) - log_beta) / (a * fraction)
