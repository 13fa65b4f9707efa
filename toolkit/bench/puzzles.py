"""`--puzzles`: every entrant is asked the same fresh positions, once each."""

import asyncio
import copy
from collections.abc import Iterator, Sequence
from itertools import islice

import engine
from engine.digest import digest
from engine.values import Move
from toolkit.bench.budget import Budget
from toolkit.bench.entrants import Entrant
from toolkit.bench.folder import Folder
from toolkit.bench.progress import Progress
from toolkit.commentary import commentary_in, without_commentary
from toolkit.duel.contestant import CannotPlay, Contestant, NoMove, UnreadableReply
from toolkit.duel.table import Seat, Table
from toolkit.shapes import Usage


def unasked(folder: Folder, name: str, count: int) -> list[int]:
    return [n for n in range(1, count + 1) if n not in folder.standings[name].puzzles]


class Quiz:
    def __init__(self, folder: Folder, budget: Budget, progress: Progress) -> None:
        self._folder = folder
        self._budget = budget
        self._progress = progress
        self._puzzles: list[engine.Puzzle] = []
        self._failed: set[str] = set()

    def hold(self, entrants: Sequence[Entrant], count: int) -> None:
        due = [
            entrant
            for entrant in entrants
            if unasked(self._folder, entrant.name, count) and self._may_ask(entrant.name)
        ]
        if due:
            terms = self._folder.terms
            self._progress.say(f"Finding and proving {count} puzzles.")
            self._puzzles = list(islice(engine.puzzles(terms.game, terms.seed), count))
            asyncio.run(self._ask_all(due))

    async def _ask_all(self, entrants: Sequence[Entrant]) -> None:
        askers = []
        for entrant in entrants:
            numbers = iter(unasked(self._folder, entrant.name, len(self._puzzles)))
            copies = entrant.jobs if entrant.is_model else 1
            askers += [self._ask_in_turn(entrant, numbers) for _copy in range(copies)]
        await asyncio.gather(*askers)

    async def _ask_in_turn(self, entrant: Entrant, numbers: Iterator[int]) -> None:
        """An entrant's copies all draw from one run of numbers."""
        name, agent = entrant.name, copy.deepcopy(entrant.contestant)
        try:
            for number in numbers:
                if not self._may_ask(name):
                    return
                puzzle = self._puzzles[number - 1]
                agent.begin(digest(self._folder.terms.seed, "puzzle", number).hex())
                move, usage = await _answer(agent, puzzle, self._folder.terms.turn_seconds)
                if usage:
                    self._folder.note_usage(name, usage)
                self._folder.note_puzzle(name, number, is_solved=_solves(puzzle, move))
                self._progress.note_activity(done=1)
                await asyncio.sleep(0)  # Bots never wait, and Ctrl-C is heard only at a wait.
        except CannotPlay as failure:
            self._fail(name, str(failure))
        finally:
            await agent.close()

    def _may_ask(self, name: str) -> bool:
        if why := self._budget.unpriced([name]):
            self._fail(name, why)
        return name not in self._failed and not self._budget.bars([name])

    def _fail(self, name: str, why: str) -> None:
        if name not in self._failed:
            self._failed.add(name)
            self._progress.note_failure(name, why)


async def _answer(
    agent: Contestant, puzzle: engine.Puzzle, seconds: float
) -> tuple[Move | None, Usage | None]:
    """The position comes as any turn does, so an agent needs no change, and gets no hint."""
    seats = [Seat(number, f"player_{number}", "agent") for number in range(2)]
    turn = Table(puzzle.game.copy(), seats, seconds).turn_for(seats[puzzle.seat])
    await agent.get_ready()
    try:
        async with asyncio.timeout(seconds if agent.is_timed else None):
            sent = await agent.choose(turn)
    except UnreadableReply as unreadable:
        return None, unreadable.usage
    except (NoMove, TimeoutError, engine.IllegalMove):
        return None, None
    return without_commentary(sent), commentary_in(sent).usage


def _solves(puzzle: engine.Puzzle, move: Move | None) -> bool:
    def action_of(move: Move) -> int:
        """The same for every spelling of a move."""
        return puzzle.game.rules.encode_action(puzzle.game.copy().play(puzzle.seat, move), 2)

    try:
        return move is not None and action_of(move) in map(action_of, puzzle.answers)
    except engine.IllegalMove:
        return False
