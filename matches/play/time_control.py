"""Each seat's time, and what our own delays give back. It reads no clock and no database."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import NamedTuple, TypeAlias

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
SHORTEST_OUTAGE = timedelta(seconds=3)
FIRST_TURN_GRACE = timedelta(seconds=10)
LEAST_OWED_SECONDS = 0.05

StoredBanks: TypeAlias = Sequence[Sequence[float] | None]
"""By seat: its seconds and, if they are running, the timestamp of their end. None is untimed."""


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
    def longest_turn(self) -> int:
        """In seconds, of a game's first turn."""
        return self.turn_seconds or self.bank_seconds or 0

    def longest_game(self, turns: int, seats: int = 2) -> int:
        """In seconds, if all the time is used. `turns` are those of all seats together."""
        if self.bank_seconds is None:
            return turns * (self.turn_seconds or 0)
        return seats * self.bank_seconds + turns * self.increment_seconds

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
    """A fixed time for each turn. Seats that move at once share it, as do a turn's actions.

    No seat has a bank, so there is none to read, spend or stop.
    """

    turn_seconds: int | None
    deadline: datetime | None
    """When the first of the running seats runs out."""
    running: Collection[int] = ()

    @property
    def stored_banks(self) -> None:
        return None

    def deadline_of(self, _seat: int | None) -> datetime | None:
        return self.deadline

    def reading_of(self, _seat: int) -> None:
        return None

    def spent_by(self, _seat: int, _moment: datetime) -> timedelta:
        return timedelta(0)

    def out_of_time(self, as_of: datetime) -> Collection[int]:
        return self.running if self.deadline and self.deadline <= as_of else ()

    def stopped(self, _seat: int, _at: datetime, *, ends_turn: bool = False) -> "Clock":
        return self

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
        least = min(max((self.turn_seconds or 0) / 100, LEAST_OWED_SECONDS), 1)
        return self.deadline is not None and delay.total_seconds() >= least

    def given_back(self, delay: timedelta, now: datetime, _seat: int) -> "Clock":
        """A turn that began during the delay is owed only a part, so none gets over a whole one."""
        if self.deadline is None:
            return self
        return replace(self, deadline=_put_off(self.deadline, delay, self._whole_turn_from(now)))

    def after_skip(self, since: datetime, gap: timedelta, now: datetime) -> "Clock":
        """For an outage or a jump of the host's clock. The gap is negative if that went back."""
        if self.deadline is None:
            return self
        latest = self._whole_turn_from(now)
        return replace(self, deadline=_after_skip(self.deadline, since, gap, latest))

    def _whole_turn_from(self, now: datetime) -> datetime:
        return now + timedelta(seconds=self.turn_seconds or 0)


class Bank(NamedTuple):
    seconds: float
    """While it is running, what it held when it was started."""
    ends_at: datetime | None = None

    def full_from(self, start: datetime) -> datetime:
        return start + timedelta(seconds=self.seconds)

    def left_at(self, moment: datetime) -> float:
        if self.ends_at is None:
            return self.seconds
        return round(min(max(seconds_left(self.ends_at, moment), 0), self.seconds), 3)


@dataclass(frozen=True)
class Banks:
    """A store of time for each seat, which runs only while that seat is awaited."""

    increment_seconds: int
    banks: Sequence[Bank | None]
    """By seat. A house bot has none."""

    @property
    def stored_banks(self) -> StoredBanks:
        return [
            bank and [bank.seconds, *([bank.ends_at.timestamp()] if bank.ends_at else [])]
            for bank in self.banks
        ]

    @property
    def deadline(self) -> datetime | None:
        """When the first of the running seats runs out."""
        return min(self._ends().values(), default=None)

    @property
    def started_at(self) -> datetime | None:
        """The latest moment at which one of the running banks was started."""
        starts = (b.ends_at - timedelta(seconds=b.seconds) for b in self.banks if b and b.ends_at)
        return max(starts, default=None)

    def deadline_of(self, seat: int | None) -> datetime | None:
        """The seat's own while its bank is running, and otherwise the game's."""
        return self.deadline if seat is None else self._ends().get(seat, self.deadline)

    def readings(self) -> list[float | None]:
        """Each seat's seconds at `started_at`. They change only when the game does."""
        at = self.started_at
        return [bank and (bank.left_at(at) if at else bank.seconds) for bank in self.banks]

    def reading_of(self, seat: int) -> float | None:
        return self.readings()[seat]

    def spent_by(self, seat: int, moment: datetime) -> timedelta:
        """Since that seat's bank was last started."""
        bank = self.banks[seat]
        return timedelta(seconds=bank.seconds - bank.left_at(moment) if bank else 0)

    def out_of_time(self, as_of: datetime) -> Collection[int]:
        """The first to run out comes first."""
        ends = self._ends()
        return sorted((seat for seat in ends if ends[seat] <= as_of), key=ends.__getitem__)

    def stopped(self, seat: int, at: datetime, *, ends_turn: bool = False) -> "Banks":
        """The seat has acted. A turn of several actions earns one increment, with its last."""
        bank = self.banks[seat]
        if bank is None or bank.ends_at is None:
            return self
        left = round(bank.left_at(at) + self.increment_seconds * ends_turn, 3)
        return self._with({seat: Bank(left)})

    def passed_to(
        self, seats: Collection[int], now: datetime, *, is_new_turn: bool, has_grace: bool = False
    ) -> "Banks":
        """A new turn changes nothing here, since a bank lasts the whole game."""
        start = now + FIRST_TURN_GRACE if has_grace else now
        changes = {}
        for seat, bank in enumerate(self.banks):
            if bank and bank.ends_at and seat not in seats:
                changes[seat] = Bank(bank.left_at(now))
            elif bank and not bank.ends_at and seat in seats:
                changes[seat] = Bank(bank.seconds, bank.full_from(start))
        return self._with(changes)

    def is_owed(self, delay: timedelta) -> bool:
        return self.deadline is not None and delay.total_seconds() >= LEAST_OWED_SECONDS

    def given_back(self, delay: timedelta, now: datetime, seat: int) -> "Banks":
        """To that seat alone, which never ends up with more than it was started on."""
        bank = self.banks[seat]
        if bank is None or bank.ends_at is None:
            return self
        later = _put_off(bank.ends_at, delay, bank.full_from(now))
        return self._with({seat: Bank(bank.seconds, later)})

    def after_skip(self, since: datetime, gap: timedelta, now: datetime) -> "Banks":
        moved = {
            seat: Bank(bank.seconds, _after_skip(bank.ends_at, since, gap, bank.full_from(now)))
            for seat, bank in enumerate(self.banks)
            if bank and bank.ends_at
        }
        return self._with(moved)

    def _ends(self) -> dict[int, datetime]:
        return {seat: bank.ends_at for seat, bank in enumerate(self.banks) if bank and bank.ends_at}

    def _with(self, changes: dict[int, Bank]) -> "Banks":
        return replace(self, banks=[changes.get(seat, b) for seat, b in enumerate(self.banks)])


def full_banks(control: TimeControl, is_timed: Sequence[bool]) -> StoredBanks | None:
    """What a new game begins with. `is_timed` goes by seat."""
    if control.bank_seconds is None:
        return None
    return [[control.bank_seconds] if each else None for each in is_timed]


def clock_of(
    control: TimeControl,
    deadline: datetime | None,
    banks: StoredBanks | None,
    running: Collection[int] = (),
) -> Clock | Banks:
    """From what a game has stored."""
    if banks is None:
        return Clock(control.turn_seconds, deadline, running)
    return Banks(control.increment_seconds, [_bank_from(each) if each else None for each in banks])


def _bank_from(stored: Sequence[float]) -> Bank:
    seconds, *end = stored
    return Bank(seconds, datetime.fromtimestamp(end[0], UTC) if end else None)


def _put_off(deadline: datetime, delay: timedelta, latest: datetime) -> datetime:
    return max(deadline, min(deadline + delay, latest))


def _after_skip(deadline: datetime, since: datetime, gap: timedelta, latest: datetime) -> datetime:
    """`latest` is the deadline that the same time would have if it were started now."""
    if gap > timedelta(0):
        return _put_off(deadline, gap, latest)
    if deadline > latest or since <= deadline <= latest - SHORTEST_OUTAGE:
        return min(deadline + gap, latest)
    return deadline  # It was started after the jump, or had run out before it.
