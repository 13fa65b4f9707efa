import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from common.errors import Refusal
from tournaments.rules.standings import Standing
from tournaments.sheets.reading import MOST_BYTES
from tournaments.sheets.results import rank_file


class Command(BaseCommand):
    help = "Ranks a CSV of Swiss results, with the columns round, a, b and result."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE.csv")
        parser.add_argument("--json", action="store_true", dest="as_json", help="print JSON")

    def handle(self, *args: Any, file: Path, as_json: bool, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                table = rank_file(opened.read(MOST_BYTES + 1))
        except OSError as error:
            raise CommandError(f"Can't read {file}: {error.strerror}.") from None
        except Refusal as refusal:
            raise CommandError(f"{file}: {refusal.message}") from None
        if as_json:
            self.stdout.write(json.dumps([{"name": name, **row.figures} for name, row in table]))
        else:
            encoding = sys.stdout.encoding or "utf-8"
            text = "\n".join(_lines(table))
            self.stdout.write(text.encode(encoding, "backslashreplace").decode(encoding))


def _lines(table: list[tuple[str, Standing]]) -> Iterator[str]:
    yield "Rank  Points  Schedule  Head-to-head  Opp. Buchholz  Name"
    for name, row in table:
        direct = "" if row.head_to_head is None else f"{float(row.head_to_head):g}"
        shown = "".join(letter for letter in name if letter.isprintable())
        yield (
            f"{row.rank:4}  {row.points:6}  {row.strength_of_schedule:8}  {direct:>12}  "
            f"{float(row.opponents_buchholz):13.2f}  {shown}{' (by lot)' if row.by_lot else ''}"
        )
