"""Tables as CSV files that a spreadsheet opens safely."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal

Cell = str | int | float | Decimal | date | None

# A spreadsheet would run the first kind as a formula, and turn 007 or 1E3 into a number.
_NOT_TAKEN_AS_TEXT = re.compile(r"\s*[-=+@\d]|[\t\r]")


def as_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """UTF-8 with the mark that Excel needs. Every string stays text."""
    sheet = io.StringIO()
    csv.writer(sheet).writerows(map(_guarded, row) for row in rows)
    return sheet.getvalue().encode("utf-8-sig")


def _guarded(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and _NOT_TAKEN_AS_TEXT.match(cell) else cell
