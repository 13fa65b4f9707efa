"""A bench's folder. Everything in it was played on the same terms, by the same agents."""

import json
import os
import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

import engine
from engine.digest import digest
from engine.values import Json
from toolkit.bench.entrants import Entrant
from toolkit.bench.games import Games
from toolkit.bench.standing import Prices, Standing
from toolkit.commentary import total_usage
from toolkit.duel.saving import write_whole
from toolkit.exam import TURN_SECONDS
from toolkit.shapes import Usage

SETTINGS, JOURNAL, REPLAYS = "bench.json", "answers.log", "replays"
RESULTS, REPORT = "results.csv", "report.html"


class Asked(NamedTuple):
    """From the command line. None takes what the folder has, or else the default."""

    game: str
    seed: str | None
    turn_seconds: float | None


class _Enrolled(BaseModel):
    marks: dict[str, str]
    is_model: bool
    prices: Prices | None


class Terms(BaseModel):
    game: str
    rules_version: int
    scale: int
    seed: str
    turn_seconds: int | float
    entrants: dict[str, _Enrolled] = {}


def kept_terms(path: Path) -> Terms | None:
    try:
        return Terms.model_validate_json((path / SETTINGS).read_bytes())
    except FileNotFoundError:
        for name in (JOURNAL, REPLAYS, RESULTS, REPORT):
            if (path / name).exists():
                raise ValueError(f"{path} has {name}, and is no bench's. Name another.") from None
        return None
    except ValidationError:
        raise ValueError(f"{path / SETTINGS} is damaged, or is not a bench's.") from None


@contextmanager
def opened(path: Path, asked: Asked, entrants: Sequence[Entrant]) -> Iterator["Folder"]:
    """Raises ValueError rather than mix these games with others."""
    path.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(path / ".lock", timeout=0).acquire()
    except Timeout:
        raise ValueError(f"Another `gridlock bench` is using {path}.") from None
    with lock:
        folder = Folder(path, _terms_for(path, asked))
        for entrant in entrants:
            folder.enrol(entrant)
        write_whole(path / SETTINGS, folder.terms.model_dump_json(indent=2).encode() + b"\n")
        yield folder


def _terms_for(path: Path, asked: Asked) -> Terms:
    kept = kept_terms(path)
    wanted = Terms(
        game=asked.game,
        rules_version=engine.games[engine.forms[asked.game].game].version,
        scale=engine.level_scale(asked.game),
        seed=asked.seed or (kept.seed if kept else secrets.token_hex(4)),
        turn_seconds=asked.turn_seconds or (kept.turn_seconds if kept else TURN_SECONDS),
        entrants=kept.entrants if kept else {},
    )
    if kept and ((path / REPLAYS).exists() or (path / JOURNAL).exists()):
        for (key, then), (_key, now) in zip(kept, wanted, strict=True):
            if then != now:
                raise ValueError(
                    f"The games in {path} have the {key.replace('_', ' ')} {then}, and these"
                    f" would have {now}. They can't be compared, so name another --out."
                )
    return wanted


class Folder:
    def __init__(self, path: Path, terms: Terms) -> None:
        self.path = path
        self.terms = terms
        self.ratings = engine.level_ratings(terms.game)
        self.standings = {name: self._standing_of(name) for name in terms.entrants}
        """Of this run's entrants, and of earlier runs'."""
        self.enrolled: set[str] = set()
        """The names of this run's."""
        self._meetings: dict[tuple[str, str], Games] = {}
        self._read_journal()

    def enrol(self, entrant: Entrant) -> None:
        name, marks = entrant.name, entrant.marks
        if name not in self.standings:
            self.standings[name] = self._standing_of(name)
        standing, before = self.standings[name], self.terms.entrants.get(name)
        if before and standing.has_results and before.marks != marks:
            parts = [part for part in marks if marks[part] != before.marks.get(part)] or ["agent"]
            raise ValueError(
                f"The {parts[0]} of {name} has changed since it played in {self.path}."
                " Name another --out, or give it a new name in a TOML file."
            )
        self.enrolled.add(name)
        standing.is_model, standing.prices = entrant.is_model, entrant.prices or standing.prices
        self.terms.entrants[name] = _Enrolled(
            marks=marks, is_model=standing.is_model, prices=standing.prices
        )

    def meeting(self, one: str, other: str) -> Games:
        """Two entrants' games with each other, from the side of the name that sorts first."""
        first, second = sorted((one, other))
        if (first, second) not in self._meetings:
            place = self.path / REPLAYS / f"{_file_name(first)}_v_{_file_name(second)}"
            self._meetings[first, second] = Games(place, first)
        return self._meetings[first, second]

    def note_usage(self, name: str, usage: Usage) -> None:
        self._write({"entrant": name, "usage": usage})

    def note_puzzle(self, name: str, number: int, *, is_solved: bool) -> None:
        self._write({"entrant": name, "puzzle": number, "solved": is_solved})

    def _standing_of(self, name: str) -> Standing:
        standing = Standing(name, Games(self.path / REPLAYS / _file_name(name), name), self.ratings)
        if enrolled := self.terms.entrants.get(name):
            standing.is_model, standing.prices = enrolled.is_model, enrolled.prices
        return standing

    def _write(self, line: Json) -> None:
        with (self.path / JOURNAL).open("ab") as journal:
            journal.write(json.dumps(line).encode() + b"\n")
        self._apply(line)

    def _read_journal(self) -> None:
        path = self.path / JOURNAL
        if not path.exists():
            return
        content = path.read_bytes()
        *lines, torn = content.split(b"\n")
        for number, line in enumerate(lines, 1):
            try:
                self._apply(json.loads(line))
            except (ValueError, LookupError, TypeError, AttributeError):
                raise ValueError(f"Line {number} of {path} is damaged.") from None
        os.truncate(path, len(content) - len(torn))  # The last run may have died as it wrote.

    def _apply(self, line: Json) -> None:
        standing = self.standings[line["entrant"]]
        if "puzzle" in line:
            standing.puzzles[line["puzzle"]] = line["solved"]
        else:
            standing.usage = total_usage([standing.usage, line["usage"]])


def _file_name(name: str) -> str:
    """Safe in any file system and any shell. The digest keeps like names apart."""
    plain = re.sub(r"[^A-Za-z0-9]+", "-", name)[-40:].strip("-")
    return f"{plain or 'entrant'}-{digest(name).hex()[:8]}"
