"""The parts of the owner's page, as its template reads them."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from toolkit.spreadsheets import Cell

if TYPE_CHECKING:
    from portal.figures.charts import Chart

Sheet = list[list[Cell]]


@dataclass(frozen=True)
class Table:
    """A row's first cell is its heading."""

    title: str
    head: list[str]
    rows: list[list[str]]
    totals: list[list[str]] = field(default_factory=list)


@dataclass(frozen=True)
class Section:
    title: str
    headlines: dict[str, str]
    charts: list["Chart"]
    tables: list[Table]
    note: str
