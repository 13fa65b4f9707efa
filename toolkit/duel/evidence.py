"""What a match's rounds say about a side. A round's games share an opening, so it counts once."""

from collections import Counter
from collections.abc import Hashable

from toolkit.intervals import Counts, anytime_interval, fixed_interval, mirrored, rules_out_below

CLOSE_ENOUGH = 0.03
"""A sequential test calls two sides even once the score is surely this near a half."""
MOST_COPIES = 100


class Evidence:
    def __init__(self, *, is_sequential: bool = False) -> None:
        self.is_sequential = is_sequential
        self.rounds = 0
        self._scores: Counter[float] = Counter()
        self._times_seen: Counter[Hashable] = Counter()
        self._squares = 0

    def add(self, score: float, fingerprint: Hashable) -> None:
        """Rounds with one fingerprint are copies of each other."""
        self.rounds += 1
        self._scores[score] += 1
        self._squares += 2 * self._times_seen[fingerprint] + 1
        self._times_seen[fingerprint] += 1

    @property
    def interval(self) -> tuple[float, float]:
        return (anytime_interval if self.is_sequential else fixed_interval)(self._counts())

    @property
    def verdict(self) -> str | None:
        """`stronger`, `weaker`, `even`, or None while the rounds don't say."""
        if not self.is_sequential:
            low, high = self.interval
            if low > 0.5 or high < 0.5:
                return "stronger" if low > 0.5 else "weaker"
            return "even" if max(0.5 - low, high - 0.5) < CLOSE_ENOUGH else None
        # This is asked after every round, so it doesn't search for the interval's ends.
        own = self._counts()
        both = {"stronger": own, "weaker": mirrored(own)}
        for verdict, counts in both.items():
            if rules_out_below(counts, 0.5):
                return verdict
        is_even = all(rules_out_below(counts, 0.5 - CLOSE_ENOUGH) for counts in both.values())
        return "even" if is_even else None

    @property
    def is_mostly_copies(self) -> bool:
        return self.rounds >= 2 * len(self._times_seen) > 0

    @property
    def is_settled(self) -> bool:
        """Whether a sequential test should stop: it has decided, or it only sees copies."""
        copies = self.rounds - len(self._times_seen)
        return bool(self.verdict) or (self.is_mostly_copies and copies >= MOST_COPIES)

    def _counts(self) -> Counts:
        """Copies count in the score, but add no certainty: the weight is Kish's effective size."""
        weight = self.rounds / max(self._squares, 1)
        return {score: count * weight for score, count in self._scores.items()}
