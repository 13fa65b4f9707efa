"""Reads CSV as people and spreadsheets save it. Every refusal names its line."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import webencodings
from django.utils.translation import gettext as _

from common.errors import Refusal, malformed

MOST_BYTES = 16 * 1024 * 1024
MOST_LINES_ABOVE_HEADER = 100
MOST_CELL_CHARACTERS = 200
DELIMITERS = ",;\t|"
USUAL_ENCODING = "utf-8"
WRONG_ENCODING = "wrong_encoding"
_END_OF_PASTED_BLOCK = "```"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_UNSEEN = re.compile("[\ufeff\u200b\x1a]")

Columns = Mapping[str, Sequence[str]]
"""Each wanted column, with the other headings that it may have."""


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


def on_line(line: int, message: str) -> str:
    return _("Line %(line)d: %(message)s") % {"line": line, "message": message}


def fault_on(line: int, message: str) -> Refusal:
    return malformed(on_line(line, message))


def read_rows(content: bytes, columns: Columns, encoding: str = USUAL_ENCODING) -> list[Row]:
    """The rows below the header that names `columns`. Any other column is ignored."""
    lines = io.StringIO(_decoded(content, encoding), newline=None).readlines()
    above, delimiter, header = _find_header(lines, columns)
    for column in columns:
        if header.count(column) > 1:
            raise fault_on(above + 1, _("there are two “%s” columns.") % column)
    rows = []
    for line, cells in _records(lines, above + 1, delimiter):
        if any(cells[len(header) :]):
            raise fault_on(line, _("it has more cells than the header. Is a quote missing?"))
        named = dict(zip(header, cells, strict=False))
        wanted = {column: _composed(named.get(column, ""), line) for column in columns}
        is_header_again = len(header) > 1 and _as_header(cells, columns) == header
        if any(wanted.values()) and not is_header_again and cells != [_END_OF_PASTED_BLOCK]:
            rows.append(Row(line, wanted))
    return rows


def _decoded(content: bytes, encoding: str) -> str:
    if len(content) > MOST_BYTES:
        raise malformed(_("The file is over the limit of %d MiB.") % (MOST_BYTES // 2**20))
    if content.startswith(_WORKBOOKS):
        raise malformed(_("That is a workbook. Save it as CSV first."))
    try:
        text, used = webencodings.decode(content, encoding, errors="strict")
    except LookupError:
        raise malformed(_("“%s” is no encoding. Try one like windows-1250.") % encoding) from None
    except UnicodeDecodeError:
        text, used = webencodings.decode(content, encoding, errors="replace")
        raise _wrong_encoding(text.partition("\ufffd")[0], used.name) from None
    if "\0" in text:
        raise _wrong_encoding(text.partition("\0")[0], used.name)
    return _UNSEEN.sub("", text)


def _wrong_encoding(text_before: str, encoding: str) -> Refusal:
    """The caller adds how an encoding is named where the file came from."""
    line = len(re.findall(r"\r\n?|\n", text_before)) + 1
    return Refusal(400, WRONG_ENCODING, on_line(line, _("it is not %s text.") % encoding.upper()))


def _find_header(lines: list[str], columns: Columns) -> tuple[int, str, list[str]]:
    """The number of lines above it, the delimiter, and its cells."""
    for above, line in enumerate(lines[: MOST_LINES_ABOVE_HEADER + 1]):
        for delimiter in sorted(DELIMITERS, key=line.count, reverse=True):
            cells = csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True)
            header = _as_header(next(cells, []), columns)
            if set(columns) <= set(header):
                return above, delimiter, header
    raise malformed(_("No line is a header with these columns: %s.") % ", ".join(columns))


def _records(lines: list[str], skipped: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines[skipped:], delimiter=delimiter, skipinitialspace=True)
    line = skipped + 1
    try:
        for cells in reader:
            is_last = skipped + reader.line_num == len(lines)
            if is_last and "".join(lines[line - 1 :]).count('"') % 2 and len(lines) > line:
                raise fault_on(line, _("a quote is opened and never closed."))
            yield line, [_tidied(cell) for cell in cells]
            line = skipped + reader.line_num + 1
    except csv.Error:
        raise fault_on(line, _("a cell is too long. Is a quote missing?")) from None


def _as_header(cells: list[str], columns: Columns) -> list[str]:
    """Another heading stands for a column only where the column's own name is missing."""
    header = [_tidied(cell).casefold() for cell in cells]
    for column, others in columns.items():
        if column not in header:
            header = [column if heading in others else heading for heading in header]
    return header


def _composed(cell: str, line: int) -> str:
    # Composing takes time by the square of a run of accents, so the limit comes first.
    if len(cell) > MOST_CELL_CHARACTERS:
        message = _("a cell has over %d characters. Is a quote missing?") % MOST_CELL_CHARACTERS
        raise fault_on(line, message)
    return unicodedata.normalize("NFC", cell)


def _tidied(cell: str) -> str:
    """Less spare spaces, and the wrapping by which spreadsheets keep a cell as text."""
    cell = " ".join(cell.split())
    if wrapped := re.fullmatch(r'="(.*)"', cell):
        return wrapped[1]
    return re.sub(r"^'(?=[-=+@\d])", "", cell)
