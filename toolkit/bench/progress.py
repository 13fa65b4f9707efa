"""What a bench says on stderr as it runs."""

import sys
import time
from collections import Counter
from contextlib import suppress

from tqdm import tqdm

from toolkit.bench.budget import Budget
from toolkit.bench.figures import OUTCOMES
from toolkit.bench.folder import Folder
from toolkit.bench.games import Finished
from toolkit.bench.matches import Exam, Match
from toolkit.bench.results import write_results
from toolkit.commentary import cost_in_words
from toolkit.duel.fixtures import Fixture
from toolkit.duel.referee import Fault
from toolkit.terminal import printable_lines

MOST_FAULTS_TOLD = 3
"""For each entrant. A weak model has thousands."""
REPORT_SECONDS = 30


class Progress:
    def __init__(self, folder: Folder, budget: Budget, done: int, total: int) -> None:
        self.has_failures = False
        self._folder = folder
        self._budget = budget
        self._faults: Counter[str] = Counter()
        self._reported_at = time.monotonic()
        # With `disable=None` there is a bar only on a terminal.
        self._bar = tqdm(
            initial=done,
            total=total,
            disable=None,
            leave=False,
            miniters=0,
            smoothing=0,
            bar_format="{percentage:3.0f}%|{bar}| {n} of {total} [{elapsed}<{remaining}{postfix}]",
        )

    def say(self, words: str) -> None:
        tqdm.write(printable_lines(words), file=sys.stderr)

    def note_activity(self, done: int = 0) -> None:
        if spent := self._budget.spent:
            self._bar.set_postfix_str(f"cost {cost_in_words(spent)}", refresh=False)
        self._bar.update(done)

    def note_fault(self, fixture: Fixture, fault: Fault) -> None:
        name = fault.player_id
        self._faults[name] += 1
        if self._faults[name] <= MOST_FAULTS_TOLD:
            self.say(f"Game {fixture.number}, turn {fault.turn_number}: {name} {fault.sentence}")
        elif self._faults[name] == MOST_FAULTS_TOLD + 1:
            self.say(f"Further faults of {name} are only counted.")

    def note_failure(self, title: str, why: str) -> None:
        self.has_failures = True
        self.say(f"{title} stops for now, and loses nothing by it. {why}")

    def note_game(self, match: Match, game: Finished) -> None:
        name = match.games.side
        line = f"{name}, game {game.number}: {OUTCOMES[game.points]} against {game.opponent}."
        if isinstance(match, Exam):
            line += f" After {len(match.games)}: {self._folder.standings[name].score}"
        self.say(line)
        self.note_activity(done=1)
        if time.monotonic() - self._reported_at > REPORT_SECONDS:
            self._reported_at = time.monotonic()
            # On Windows, a spreadsheet that has the results open locks them.
            with suppress(OSError):
                write_results(self._folder)

    def close(self) -> None:
        self._bar.close()
