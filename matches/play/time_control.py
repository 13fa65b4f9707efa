"""Each seat's time, and what our own delays give back. It reads no clock and no database."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import NamedTuple

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
SHORTEST_OUTAGE = timedelta(seconds=3)
FIRST_TURN_GRACE = timedelta(seconds=10)


def seconds_left(deadline: datetime, now: datetime) -> float:
    """For a seat whose time is running. It is negative once that has run out."""
    return (deadline - now).total_seconds()


class TimeControl(NamedTuple):
    """What the players agreed on: a limit for each turn, a bank for each seat, or no clock."""

    turn_seconds: int | None = None
    bank_seconds: int | None = None
    increment_seconds: int = 0

    @property
    def is_timed(self) -> bool:
        return bool(self.turn_seconds or self.bank_seconds)

    @property
    def is_slow(self) -> bool:
        """It is played over days, and nobody is expected to stay at the board."""
        each_turn = self.turn_seconds or self.increment_seconds
        return each_turn >= HOUR or (self.bank_seconds or 0) >= 6 * HOUR

    @property
    def is_live(self) -> bool:
        return self.is_timed and not self.is_slow


@dataclass(frozen=True)
class Clock:
    """A fixed time for each turn. Seats that move at once share it, as do a turn's actions."""

    turn_seconds: int | None
    deadline: datetime | None
    """When the first of the running seats runs out."""
    running: Collection[int] = ()

    def out_of_time(self, as_of: datetime) -> Collection[int]:
        return self.running if self.deadline and self.deadline <= as_of else ()

    def passed_to(
        self, seats: Collection[int], now: datetime, *, is_new_turn: bool, has_grace: bool = False
    ) -> "Clock":
        if self.turn_seconds is None or not seats:
            return Clock(self.turn_seconds, None)
        if self.deadline is None or is_new_turn:
            start = now + FIRST_TURN_GRACE if has_grace else now
            return Clock(self.turn_seconds, self._whole_turn_from(start), seats)
        return replace(self, running=seats)

    def is_owed(self, delay: timedelta) -> bool:
        """Less than a hundredth of a turn, between 50 ms and a second, is not worth a write."""
        least = min(max((self.turn_seconds or 0) / 100, 0.05), 1)
        return self.deadline is not None and delay.total_seconds() >= least

    def given_back(self, delay: timedelta, now: datetime) -> "Clock":
        """A turn that began during the delay is owed only a part, so none gets over a whole one."""
        if self.deadline is None:
            return self
        extended = min(self.deadline + delay, self._whole_turn_from(now))
        return replace(self, deadline=max(self.deadline, extended))

    def after_skip(self, since: datetime, gap: timedelta, now: datetime) -> "Clock":
        """For an outage or a jump of the host's clock. The gap is negative if that went back."""
        if self.deadline is None or gap > timedelta(0):
            return self.given_back(gap, now)
        latest = self._whole_turn_from(now)
        if self.deadline > latest or since <= self.deadline <= latest - SHORTEST_OUTAGE:
            return replace(self, deadline=min(self.deadline + gap, latest))
        return self  # Its turn began after the jump, or had run out before it.

    def _whole_turn_from(self, now: datetime) -> datetime:
        return now + timedelta(seconds=self.turn_seconds or 0)
