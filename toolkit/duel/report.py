"""What a duel tells its author: progress and faults on stderr, the score on stdout."""

import json
import sys
from pathlib import Path

from engine.values import Json
from toolkit.duel.match import Tally, Terms, winner_of
from toolkit.duel.referee import Fault, Referee
from toolkit.scoring import score_interval

BAR_WIDTH = 20
_CLEAR_LINE = "\r\x1b[K"


class Report:
    def __init__(self, names: tuple[str, str], terms: Terms, folder: Path | None) -> None:
        self.names = names
        self.terms = terms
        self.folder = folder
        self.tally = Tally()
        self.replays: list[Path] = []
        self.is_live = sys.stderr.isatty()

    def note_fault(self, fault: Fault) -> None:
        where = f"Game {self.tally.games + 1}, turn {fault.turn_number}"
        self.say(f"{where}: {fault.player_id} {fault.sentence}")

    def note_turn(self, referee: Referee) -> None:
        if referee.table.position.result:
            self._note_game(referee, referee.table.replay()["result"]["reason"])
        elif self.is_live:
            bar = "#" * (BAR_WIDTH * self.tally.games // self.terms.games)
            where = f"game {self.tally.games + 1}, turn {referee.table.position.turn_number}"
            print(f"{_CLEAR_LINE}[{bar:.<{BAR_WIDTH}}] {where}", end="", file=sys.stderr)

    def say(self, line: str) -> None:
        print(f"{_CLEAR_LINE if self.is_live else ''}{line}", file=sys.stderr)

    def as_json(self) -> Json:
        tally = self.tally
        score, low, high = score_interval(tally.wins, tally.draws, tally.losses)
        return {
            "a": self.names[0],
            "b": self.names[1],
            "game": self.terms.game,
            "seed": self.terms.seed,
            "games": tally.games,
            "wins": tally.wins,
            "draws": tally.draws,
            "losses": tally.losses,
            "score": score,
            "interval": [low, high],
            "turnsLost": tally.turns_lost,
            "replays": [str(path) for path in self.replays],
        }

    def as_text(self) -> str:
        tally = self.tally
        score, low, high = score_interval(tally.wins, tally.draws, tally.losses)
        verdict = "These games don't tell them apart."
        if low > 0.5 or high < 0.5:
            verdict = f"{'A' if low > 0.5 else 'B'} is stronger."
        lines = [
            f"A ({self.names[0]}) against B ({self.names[1]}):"
            f" {tally.wins} won, {tally.draws} drawn, {tally.losses} lost",
            f"A scores {score:.1%} (95% interval {low:.1%} to {high:.1%}). {verdict}",
        ]
        lines += [f"Turns that {side} lost: {n}" for side, n in tally.turns_lost.items() if n]
        if self.replays:
            lines.append(f"Replays: {self.folder}")
        return "\n".join(lines)

    def _note_game(self, finished: Referee, reason: str) -> None:
        tally = self.tally
        tally.count(finished)
        if self.folder:
            self.folder.mkdir(parents=True, exist_ok=True)
            path = self.folder / f"{tally.games:04}-{finished.table.game_id}.json"
            path.write_text(json.dumps(finished.table.replay()) + "\n", encoding="utf-8")
            self.replays.append(path)
        outcome = f"{winner} wins" if (winner := winner_of(finished)) else "drawn"
        self.say(
            f"Game {tally.games} of {self.terms.games}: {outcome}"
            f" ({reason}, turn {finished.table.position.turn_number})."
            f" A has +{tally.wins} ={tally.draws} -{tally.losses}"
        )
