"""What awaits staff, shown on the admin's front page. Each app adds its sections when ready."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime

from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Row:
    title: str
    url: str
    detail: str = ""
    since: datetime | None = None


@dataclass(frozen=True, kw_only=True)
class Section:
    title: StrOrPromise
    permission: str
    rows: Callable[[int], Iterable[Row]]
    """At most that many, the most urgent first."""
    list_url: StrOrPromise
    """Of the admin's list of them all."""
    when_empty: StrOrPromise
    own_rows: Callable[[str, int], Iterable[Row]] | None = None
    """Where all but superusers see only their own: the rows of the player with that id."""


sections: dict[str, Section] = {}
