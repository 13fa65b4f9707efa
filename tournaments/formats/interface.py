"""What every format answers. An event has rounds for a table, then a bracket; either may be absent.

A format reads no database, clock or global randomness. It takes only its words from Django.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tournaments.formats.facts import Facts
from tournaments.rules.standings import Standing

Pair = tuple[int, int | None]


class Plan(NamedTuple):
    """What an organiser has asked of a format."""

    rounds_wanted: int | None = None
    playoff_size: int = 0


class Outlook(NamedTuple):
    """What a field of some size would play, if nobody came late or left."""

    table_rounds: int
    bracket_rounds: int = 0
    fewest_matches: int | None = None
    """For one entrant. None where it depends on how fast they play."""
    most_matches: int | None = None
    matches_in_all: int | None = None

    @property
    def rounds(self) -> int:
        return self.table_rounds + self.bracket_rounds


class Pairings(NamedTuple):
    boards: Mapping[int, Pair]
    """By number. The first of a pair moves first, and one who is alone has a bye."""
    rematches: int = 0


class Figure(NamedTuple):
    """A column of the table, after the points."""

    key: str
    """In the API."""
    heading: str
    """In a spreadsheet."""
    label: StrOrPromise
    about: StrOrPromise
    value: Callable[[Standing], float | None]
    working: Callable[[Standing], str] = lambda row: ""
    """The left side of its sum."""
    decimals: int = -2
    """As Django's `floatformat` takes them."""


class Format(ABC):
    name: str
    title: StrOrPromise
    summary: StrOrPromise
    """One sentence, for somebody who is choosing."""
    scoring: StrOrPromise
    """Stands under the table."""
    figures: tuple[Figure, ...] = ()
    settings: tuple[str, ...] = ("break_seconds",)
    """Which of `rounds_wanted`, `playoff_size` and `break_seconds` it takes notice of."""
    most_entrants = 10_000
    status = "running"
    """The event's status during the rounds for its table."""
    bracket_title: StrOrPromise = _("Playoff")
    bye_is_a_win = True
    is_continuous = False
    """It is one round that lasts the event's minutes, and gains a board whenever two are free."""
    has_fixed_field = False
    """Only those who are paired in its first round can play in a later one."""
    has_cross_table = False
    plays_for_third = False

    @abstractmethod
    def outlook(self, plan: Plan, entrants: int) -> Outlook: ...

    @abstractmethod
    def pairings(self, facts: Facts, seed: str) -> Pairings:
        """The next to be played. The same facts and seed give the same answer."""

    @abstractmethod
    def table(self, facts: Facts) -> list[Standing]:
        """Everybody, best first."""

    @abstractmethod
    def is_over(self, facts: Facts) -> bool:
        """Asked when a round has closed."""

    def seeds(self, facts: Facts, ratings: Mapping[int, float]) -> list[int]:
        """Who would be in its bracket if that began now, first seed first."""
        return []

    def takes_late_entries(self, rounds_paired: int, table_rounds: int) -> bool:
        return False

    def in_words(self, table_rounds: int | None, playoff_size: int) -> tuple[str, str]:
        """Its name, with the number of rounds if that is known and matters; and a hint."""
        return str(self.title), str(self.summary)


def added(numbers: Iterable[object]) -> str:
    return " + ".join(map(str, numbers))


HEAD_TO_HEAD = Figure(
    "headToHead",
    "head to head",
    _("Head-to-head"),
    _("Points against each of those who are still level."),
    lambda row: None if row.head_to_head is None else float(row.head_to_head),
    lambda row: added(row.against_rivals),
)
