"""What a duel tells its author: progress and faults on stderr, the score on stdout."""

import sys
from pathlib import Path

from engine.values import Json
from toolkit.duel.evidence import CLOSE_ENOUGH
from toolkit.duel.fixtures import Fixture
from toolkit.duel.playing import Memos, News
from toolkit.duel.referee import Fault
from toolkit.duel.runner import Played
from toolkit.duel.saving import save_replay
from toolkit.duel.tally import Record, Tally, points_of

BAR_WIDTH = 20
_CLEAR_LINE = "\r\x1b[K"
_VERDICTS = {"stronger": "A", "weaker": "B", "even": "even", None: None}
_SENTENCES = {
    "stronger": "A is stronger.",
    "weaker": "B is stronger.",
    "even": f"They are even, to within {CLOSE_ENOUGH:.0%} of the points.",
    None: "These games don't tell them apart.",
}


class Report:
    def __init__(self, names: list[str], tally: Tally, games: int, folder: Path | None) -> None:
        self.names = names
        self.tally = tally
        self.games = games
        self.folder = folder
        self.replays: list[Path] = []
        self.is_live = sys.stderr.isatty()
        self._memos: dict[int, Memos] = {}

    def say(self, line: str) -> None:
        print(f"{_CLEAR_LINE if self.is_live else ''}{line}", file=sys.stderr)

    def note_news(self, fixture: Fixture, news: News) -> None:
        if isinstance(news, Fault):
            where = f"Game {fixture.number}, turn {news.turn_number}"
            self.say(f"{where}: {news.player_id} {news.sentence}")
        elif isinstance(news, Memos):
            self._memos[fixture.number] = news
        elif self.is_live and isinstance(news, int):
            bar = "#" * (BAR_WIDTH * self.tally.total.games // self.games)
            where = f"game {fixture.number}, turn {news}"
            print(f"{_CLEAR_LINE}[{bar:.<{BAR_WIDTH}}] {where}", end="", file=sys.stderr)

    def note_game(self, played: Played) -> None:
        fixture, replay = played
        self.tally.add(played)
        memos = self._memos.pop(fixture.number, None)
        if self.folder:
            path = self.folder / f"{fixture.number:04}-{replay['gameId']}.json"
            save_replay(path, replay, memos)
            self.replays.append(path)
        outcome = {1.0: "A wins", 0.0: "B wins"}.get(points_of(replay, fixture.sides.index("A")))
        of = "" if self.tally.evidence.is_sequential else f" of {self.games}"
        self.say(
            f"Game {fixture.number}{of}: {outcome or 'drawn'} ({replay['result']['reason']})."
            f" A has {self.tally.total}"
        )

    def as_json(self) -> Json:
        tally = self.tally
        return {
            "a": self.names[0],
            "b": self.names[1],
            "game": tally.schedule.game,
            "seed": tally.schedule.seed,
            **tally.total.as_json(),
            "interval": list(tally.interval),
            "verdict": _VERDICTS[tally.evidence.verdict],
            "pairs": tally.evidence.rounds,
            "distinctGames": tally.distinct_games,
            "bySeat": _split_as_json(tally.by_seat),
            "byMap": _split_as_json(tally.by_map),
            "byEnding": _split_as_json(tally.by_ending),
            "turnsLost": tally.turns_lost,
            "refusals": tally.refusals,
            "usage": tally.usage,
            "replays": [str(path) for path in self.replays],
        }

    def as_text(self) -> str:
        tally, total, evidence = self.tally, self.tally.total, self.tally.evidence
        low, high = tally.interval
        lines = [
            f"A ({self.names[0]}) against B ({self.names[1]}):"
            f" {total.wins} won, {total.draws} drawn, {total.losses} lost",
            f"A scores {total.score:.1%} (95% interval {low:.1%} to {high:.1%})."
            f" {_SENTENCES[evidence.verdict]}",
            f"Pairs: {evidence.rounds}. Distinct games: {tally.distinct_games} of {total.games}.",
        ]
        if evidence.is_mostly_copies:
            lines.append("Most pairs were copies, which prove nothing. Try a longer --opening.")
        splits = {"seat": tally.by_seat, "map": tally.by_map, "ending": tally.by_ending}
        rows = [
            (f"{kind} {name}", record)
            for kind, split in splits.items()
            for name, record in sorted(split.items())
        ]
        lines += [f"  {label:22} {record.score:6.1%}  {record}" for label, record in rows]
        lines += [f"Turns that {side} lost: {n}" for side, n in tally.turns_lost.items() if n]
        lines += [f"Refused moves of {side}: {n}" for side, n in tally.refusals.items() if n]
        lines += [
            f"Usage of {side}: {', '.join(f'{key} {n:,.10g}' for key, n in used.items())}"
            for side, used in tally.usage.items()
            if used
        ]
        if self.replays:
            lines.append(f"Replays: {self.folder} (open it with `gridlock view`)")
        return "\n".join(lines)


def _split_as_json(split: dict[str, Record]) -> Json:
    return {name: record.as_json() for name, record in sorted(split.items())}
