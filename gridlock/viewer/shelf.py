"""The replays in some files and folders. Each is kept compressed until it is opened."""

import json
import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

import engine
from gridlock.viewer.records import Record, Result
from toolkit.commentary import MEMOS_SUFFIX
from toolkit.decoding import text_of

MOST_GAMES = 20_000
MOST_FILE_BYTES = 256 * 2**20
SUFFIXES = (".json", ".ndjson", ".jsonl")
_NEXT_VALUE = re.compile(r"[^\s\ufeff]")


class NoReplay(Exception):
    """The message is one line."""


class Entry(NamedTuple):
    number: int
    source: str
    title: str
    names: list[str]
    result: Result
    moves: int
    faults: int
    """Refusals and timeouts."""
    packed: bytes
    path: Path

    @property
    def memos(self) -> dict[int, str]:
        """A duel's, by the action that carried each. A replay is whole without them."""
        try:
            kept = self.path.with_suffix(MEMOS_SUFFIX).read_bytes()
            return TypeAdapter(dict[int, str]).validate_json(kept)
        except (OSError, ValidationError):
            return {}

    @property
    def saved(self) -> bytes:
        """The replay as its file has it, with the keys that we don't read."""
        return zlib.decompress(self.packed)

    @property
    def record(self) -> Record:
        return Record.model_validate(json.loads(self.saved))

    @property
    def winner(self) -> str:
        if self.result.reason == "aborted":
            return "nobody"
        ranks = self.result.ranks
        return self.names[ranks.index(1)] if ranks.count(1) == 1 else "drawn"


class Shelf:
    def __init__(self, paths: Sequence[Path]) -> None:
        self.entries: list[Entry] = []
        self.complaints: list[str] = []
        for path in (file for given in paths for file in self._files_at(given)):
            try:
                self._add_all(path)
            except NoReplay as complaint:
                self.complaints.append(f"{path} {complaint}")
            if len(self.entries) == MOST_GAMES:
                self.complaints.append(f"Only the first {MOST_GAMES:,} games are read.")
                break

    def _files_at(self, path: Path) -> list[Path]:
        if not path.is_dir():
            return [path]
        files = [file for file in path.rglob("*") if file.suffix.lower() in SUFFIXES]
        if not files:
            self.complaints.append(f"{path} holds no .json, .ndjson or .jsonl file.")
        return sorted(file for file in files if file.is_file())

    def _add_all(self, path: Path) -> None:
        """The games before a fault are kept, as a download may have been cut short."""
        before = len(self.entries)
        try:
            for value in _values_in(path):
                if len(self.entries) < MOST_GAMES:
                    self.entries.append(_entry_for(value, len(self.entries) + 1, path))
        except NoReplay as fault:
            count = len(self.entries) - before
            what = f"is read only as far as game {count}" if count else "is no replay"
            raise NoReplay(f"{what}: {fault}.") from None
        if len(self.entries) == before:
            raise NoReplay("is no replay: it is empty.")


def _values_in(path: Path) -> Iterator[object]:
    """One JSON value, or several in a row, or a list of them."""
    try:
        with path.open("rb") as file:
            content = file.read(MOST_FILE_BYTES + 1)
        if len(content) > MOST_FILE_BYTES:
            raise NoReplay(f"it is over {MOST_FILE_BYTES // 2**20} MiB, so split it by lines")
        text, at, decoder = text_of(content), 0, json.JSONDecoder()
        while start := _NEXT_VALUE.search(text, at):
            value, at = decoder.raw_decode(text, start.start())
            yield from value if isinstance(value, list) else [value]
    except OSError as error:
        raise NoReplay(str(error.strerror).lower()) from None
    except json.JSONDecodeError as error:
        raise NoReplay(f"line {error.lineno} is not JSON, or is cut short") from None
    except UnicodeDecodeError:
        raise NoReplay("it is not text in UTF-8") from None
    except (ValueError, RecursionError):
        raise NoReplay("its JSON is too deep, or a number in it too long") from None


def _entry_for(value: object, number: int, path: Path) -> Entry:
    if not isinstance(value, dict) or "actions" not in value:
        raise NoReplay('it has no "actions"')
    try:
        record = Record.model_validate(value)
    except ValidationError as error:
        fault = error.errors()[0]
        where, why = ".".join(map(str, fault["loc"])), fault["msg"].removeprefix("Value error, ")
        raise NoReplay(f"{where}: {why}" if where else why) from None
    return Entry(
        number,
        path.name.encode(errors="replace").decode(),
        engine.games[record.game].title,
        [player.name for player in record.seats],
        record.result,
        len(record.actions),
        sum(action.refusals + action.timeout for action in record.actions),
        zlib.compress(json.dumps(value).encode(), 1),
        path,
    )
