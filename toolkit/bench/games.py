"""One match's finished games. Their replays are the only record, so a run resumes from them."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from toolkit.commentary import total_usage
from toolkit.duel.playing import Memos
from toolkit.duel.saving import save_replay
from toolkit.duel.tally import fingerprint_of, points_of
from toolkit.shapes import Replay, Usage

_FILE_NAME = re.compile(r"[0-9]{4}\.json")


class Finished(NamedTuple):
    """A game in short, from one entrant's side."""

    number: int
    path: Path
    opponent: str
    seat: int
    map: str | None
    points: float
    ending: str
    moves: int
    refusals: int
    timeouts: int
    usage: Usage | None
    fingerprint: bytes


class Games:
    """Raises ValueError for a replay that is damaged."""

    def __init__(self, folder: Path, side: str) -> None:
        self.folder = folder
        self.side = side
        self.by_number: dict[int, Finished] = {}
        for path in folder.glob("*.json"):
            if not _FILE_NAME.fullmatch(path.name):
                continue
            try:
                self._note(path, json.loads(path.read_bytes()))
            except (ValueError, LookupError, TypeError, AttributeError):
                raise ValueError(f"{path} is damaged. Delete it to play that game again.") from None

    def __len__(self) -> int:
        return len(self.by_number)

    @property
    def in_order(self) -> list[Finished]:
        return [self.by_number[number] for number in sorted(self.by_number)]

    def add(self, number: int, replay: Replay, memos: Memos | None) -> Finished:
        path = self.folder / f"{number:04}.json"
        save_replay(path, replay, memos)
        return self._note(path, replay)

    def _note(self, path: Path, replay: Replay) -> Finished:
        sides = [player["playerId"] for player in replay["seats"]]
        seat, number = sides.index(self.side), int(path.stem)
        own = [action for action in replay["actions"] if action["seat"] == seat]
        self.by_number[number] = Finished(
            number=number,
            path=path,
            opponent=sides[1 - seat],
            seat=seat,
            map=replay["options"].get("map"),
            points=points_of(replay, seat),
            ending=replay["result"]["reason"],
            moves=sum("move" in action for action in own),
            refusals=sum(action.get("refusals", 0) for action in own),
            timeouts=sum("timeout" in action for action in own),
            usage=total_usage(action.get("usage") for action in own),
            fingerprint=fingerprint_of(replay),
        )
        return self.by_number[number]
