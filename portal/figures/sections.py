"""The parts of the owner's page, as its template reads them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from toolkit.spreadsheets import Cell

Sheet = list[list[Cell]]


@dataclass(frozen=True)
class Table:
    """A row's first cell is its heading."""

    title: str
    head: list[str]
    rows: list[list[str]]
    totals: list[list[str]] = field(default_factory=list)


class Bar(NamedTuple):
    x: int
    y: int
    height: int
    series: int
    words: str


@dataclass(frozen=True)
class Chart:
    title: str
    legend: list[str]
    bars: list[Bar]
    width: int
    zero: int
    top: str
    bottom: str
    table: Table


@dataclass(frozen=True)
class Section:
    title: str
    headlines: dict[str, str]
    charts: list[Chart]
    tables: list[Table]
    note: str
