"""A file of finished games, a JSON line each, from which a run resumes."""

import json
import os
from pathlib import Path

from engine.digest import digest
from toolkit.duel.fixtures import Fixture
from toolkit.duel.playing import Contestants
from toolkit.shapes import Replay

_START = b'{"key": "'


class GameLog:
    """Any number of matches may share one, a run at a time. Another file raises ValueError."""

    def __init__(self, path: Path, contestants: Contestants) -> None:
        self._path = path
        self._contestants = contestants
        self._offsets: dict[str, int] = {}
        offset = 0
        with path.open("a+b") as file:
            file.seek(0)
            for line in file:
                if not _START.startswith(line[: len(_START)]):
                    raise ValueError(f"{path} is not a log of games.")
                if not line.endswith(b"\n"):
                    os.truncate(path, offset)  # The last run was killed as it wrote.
                    break
                self._offsets[line.split(b'"', 4)[3].decode()] = offset
                offset += len(line)

    def find(self, fixture: Fixture) -> Replay | None:
        if (offset := self._offsets.get(self._key(fixture))) is None:
            return None
        with self._path.open("rb") as file:
            file.seek(offset)
            replay: Replay = json.loads(file.readline())["replay"]
        return replay

    def add(self, fixture: Fixture, replay: Replay) -> None:
        with self._path.open("ab") as file:
            file.write(json.dumps({"key": self._key(fixture), "replay": replay}).encode() + b"\n")

    def _key(self, fixture: Fixture) -> str:
        identities = [self._contestants[side].identity for side in fixture.sides]
        return digest(json.dumps([fixture, identities], sort_keys=True)).hex()[:32]
