import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from common.errors import Refusal
from toolkit.terminal import printable
from tournaments.rules.standings import Standing
from tournaments.sheets.reading import MOST_BYTES, USUAL_ENCODING, WRONG_ENCODING
from tournaments.sheets.results import rank_file

WAY_OUT = "Save the file as UTF-8, or name its encoding, as in --encoding windows-1252."


class Command(BaseCommand):
    help = "Ranks a CSV of results, with the columns round, a, b and result."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE.csv")
        parser.add_argument("--json", action="store_true", dest="as_json", help="print JSON")
        parser.add_argument(
            "--encoding",
            default=USUAL_ENCODING,
            help="of a file with no byte-order mark, such as windows-1250 (default: %(default)s)",
        )

    def handle(self, *args: Any, file: Path, as_json: bool, encoding: str, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                table, warnings = rank_file(opened.read(MOST_BYTES + 1), encoding)
        except OSError as error:
            raise CommandError(f"Can't read {file}: {error.strerror}.") from None
        except Refusal as refusal:
            way_out = f" {WAY_OUT}" if refusal.code == WRONG_ENCODING else ""
            raise CommandError(f"{file}: {refusal.message}{way_out}") from None
        for warning in warnings:
            self.stderr.write(f"Warning: {file}: {printable(warning)}")
        if as_json:
            rows = [{"rank": row.rank, "name": name, **row.figures} for name, row in table]
            self.stdout.write(json.dumps(rows))
        else:
            terminal = sys.stdout.encoding or "utf-8"
            text = "\n".join(_lines(table))
            self.stdout.write(text.encode(terminal, "backslashreplace").decode(terminal))


def _lines(table: list[tuple[str, Standing]]) -> Iterator[str]:
    yield "Rank  Points  Opponents' points  Head-to-head  Opponents' opponents  Name"
    for name, row in table:
        direct = "" if row.head_to_head is None else f"{float(row.head_to_head):g}"
        shown = printable(name)
        yield (
            f"{row.rank:4}  {row.points:6}  {row.strength_of_schedule:17}  {direct:>12}  "
            f"{float(row.opponents_buchholz):20.2f}  {shown}"
        )
