"""A match's games, counted from one side."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import fmean

from engine.digest import digest
from engine.values import Json
from toolkit.commentary import total_usage
from toolkit.duel.evidence import Evidence
from toolkit.duel.fixtures import Schedule
from toolkit.duel.runner import Played
from toolkit.shapes import Replay, Usage


@dataclass
class Record:
    wins: int = 0
    draws: int = 0
    losses: int = 0
    points: float = 0

    def add(self, points: float) -> None:
        self.wins += points > 0.5
        self.draws += points == 0.5
        self.losses += points < 0.5
        self.points += points

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        return self.points / self.games if self.games else 0.5

    def as_json(self) -> Json:
        counts = {"wins": self.wins, "draws": self.draws, "losses": self.losses}
        return {"games": self.games, **counts, "score": self.score}

    def __str__(self) -> str:
        return f"+{self.wins} ={self.draws} -{self.losses}"


def points_of(replay: Replay, seat: int) -> float:
    """The share of its opponents that the seat outranked, a tie being half."""
    ranks = replay["result"]["ranks"]
    margin = sum((rank > ranks[seat]) - (rank < ranks[seat]) for rank in ranks)
    return (1 + margin / (len(ranks) - 1)) / 2


class Tally:
    """From the schedule's first side. Give it the games in order."""

    def __init__(self, schedule: Schedule, *, is_sequential: bool = False) -> None:
        self.schedule = schedule
        self.total = Record()
        self.by_seat: dict[str, Record] = defaultdict(Record)
        self.by_map: dict[str, Record] = defaultdict(Record)
        self.by_ending: dict[str, Record] = defaultdict(Record)
        self.evidence = Evidence(is_sequential=is_sequential)
        self.turns_lost = Counter(dict.fromkeys(schedule.sides, 0))
        self.refusals = self.turns_lost.copy()
        self.usage: dict[str, Usage | None] = dict.fromkeys(schedule.sides)
        self._fingerprints: set[bytes] = set()
        self._round: list[tuple[float, bytes]] = []

    def add(self, played: Played) -> None:
        sides, replay = played.fixture.sides, played.replay
        seat = sides.index(self.schedule.sides[0])
        points, fingerprint = points_of(replay, seat), fingerprint_of(replay)
        records = [self.total, self.by_seat[str(seat)], self.by_ending[replay["result"]["reason"]]]
        if "map" in replay["options"]:
            records.append(self.by_map[replay["options"]["map"]])
        for record in records:
            record.add(points)
        for action in replay["actions"]:
            side = sides[action["seat"]]
            self.turns_lost[side] += "timeout" in action
            self.refusals[side] += action.get("refusals", 0)
            if "usage" in action:
                self.usage[side] = total_usage([self.usage[side], action["usage"]])
        self._fingerprints.add(fingerprint)
        self._round.append((points, fingerprint))
        if len(self._round) == self.schedule.round_size:
            scores, fingerprints = zip(*self._round, strict=True)
            self.evidence.add(fmean(scores), fingerprints)
            self._round.clear()

    @property
    def distinct_games(self) -> int:
        return len(self._fingerprints)

    @property
    def interval(self) -> tuple[float, float]:
        """Over whole rounds. The score also counts an unfinished one, and is always inside."""
        low, high = self.evidence.interval
        return min(low, self.total.score), max(high, self.total.score)


def fingerprint_of(replay: Replay) -> bytes:
    """The same moves are the same game, whatever its seed, its map or who sat where."""
    moves = [(action["seat"], action.get("move")) for action in replay["actions"]]
    return digest(json.dumps(moves, sort_keys=True))[:12]
