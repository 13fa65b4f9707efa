"""Reads CSV as people and spreadsheets save it. Every refusal names its line."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from common.errors import Refusal, malformed

MOST_BYTES = 16 * 1024 * 1024
MOST_LINES_ABOVE_HEADER = 100
DELIMITERS = ",;\t|"
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_END_OF_PASTED_BLOCK = "```"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_UNSEEN = re.compile("[\ufeff\u200b\x1a]")


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


def fault_on(line: int, message: str) -> Refusal:
    return malformed(_("Line %(line)d: %(message)s") % {"line": line, "message": message})


def read_rows(content: bytes, columns: Sequence[str]) -> list[Row]:
    """The rows below the header that names `columns`. Any other column is ignored."""
    lines = io.StringIO(_decoded(content), newline=None).readlines()
    above, delimiter, header = _find_header(lines, columns)
    for column in columns:
        if header.count(column) > 1:
            raise fault_on(above + 1, _("there are two “%s” columns.") % column)
    rows = []
    for line, cells in _records(lines, above + 1, delimiter):
        if any(cells[len(header) :]):
            raise fault_on(line, _("it has more cells than the header. Is a quote missing?"))
        named = dict(zip(header, cells, strict=False))
        wanted = {column: named.get(column, "") for column in columns}
        is_header_again = len(header) > 1 and _as_header(cells) == header
        if any(wanted.values()) and not is_header_again and cells != [_END_OF_PASTED_BLOCK]:
            rows.append(Row(line, wanted))
    return rows


def _decoded(content: bytes) -> str:
    if len(content) > MOST_BYTES:
        raise malformed(_("The file is over the limit of %d MiB.") % (MOST_BYTES // 2**20))
    if content.startswith(_WORKBOOKS):
        raise malformed(_("That is a workbook. Save it as CSV first."))
    encoding = _encoding_of(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content[: error.start].count(b"\n") + 1
        raise fault_on(line, _("its letters can't be read. Save the file as UTF-8.")) from None
    if "\0" in text:
        raise fault_on(text[: text.index("\0")].count("\n") + 1, _("this is not text."))
    return unicodedata.normalize("NFC", _UNSEEN.sub("", text))


def _encoding_of(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    if content.count(0) > len(content) // 8:
        return "utf-16-be" if content[::2].count(0) > content[1::2].count(0) else "utf-16-le"
    try:
        content.decode()
    except UnicodeDecodeError:
        return "utf-8" if content.startswith(codecs.BOM_UTF8) else "cp1252"
    return "utf-8"


def _find_header(lines: list[str], columns: Sequence[str]) -> tuple[int, str, list[str]]:
    """The number of lines above it, the delimiter, and its cells."""
    for above, line in enumerate(lines[: MOST_LINES_ABOVE_HEADER + 1]):
        for delimiter in sorted(DELIMITERS, key=line.count, reverse=True):
            cells = csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True)
            header = _as_header(next(cells, []))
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


def _as_header(cells: list[str]) -> list[str]:
    return [_tidied(cell).casefold() for cell in cells]


def _tidied(cell: str) -> str:
    """Less spare spaces, and the wrapping by which spreadsheets keep a cell as text."""
    cell = " ".join(cell.split())
    if wrapped := re.fullmatch(r'="(.*)"', cell):
        return wrapped[1]
    return re.sub(r"^'(?=[-=+@\d])", "", cell)
