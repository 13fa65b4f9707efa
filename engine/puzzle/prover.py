"""Proves or refutes a forced win in a two-player game, by searching every reply."""

import json
from collections.abc import Iterator
from enum import IntEnum
from typing import Any

from engine.digest import digest
from engine.rules import Rules
from engine.values import Move

KILLERS = 3
WORTH_A_NOTE = 30
"""A verdict that took this many positions goes in the notes."""


class Verdict(IntEnum):
    REFUTED = 0
    LUCKY = 1
    """It wins, but by a line in which the seat loses sight of something, or chance has a say."""
    PROVED = 2


class OutOfPositions(Exception):
    pass


class Prover:
    """Asks whether `seat` wins before it would have to act in more than so many of its turns.

    A turn in progress counts as one. The search is on the true state, so a refutation always
    stands, and a proof holds whatever is hidden if the guide's `provable_turns` allows the start.
    A win may come with the reply to the seat's last turn, as domination does, unless `is_outright`.

    `notes` keeps the dearest verdicts as JSON. A prover that ran out of positions can hand them to
    another, in any process, which goes on from about where it stopped.
    """

    def __init__(
        self,
        rules: Rules[Any],
        state: Any,
        seat: int,
        most_positions: int,
        notes: dict[str, int] | None = None,
        *,
        is_outright: bool = False,
    ) -> None:
        self.rules = rules
        self.seat = seat
        self.guide = rules.guide(rules, state, seat)
        self.positions_left = most_positions
        self._is_outright = is_outright
        self._notes = notes
        self._known: dict[tuple[Any, int], Verdict] = {}
        self._killers: dict[tuple[int, int, int], list[Move]] = {}

    def verdict(self, state: Any, turns: int) -> Verdict:
        movers = self.rules.to_move(state)
        if not movers:
            return Verdict.PROVED if self._has_won(state) else Verdict.REFUTED
        is_too_late = not turns and (self._is_outright or movers[0] == self.seat)
        if is_too_late or not self.guide.may_win(state, turns):
            return Verdict.REFUTED
        verdict = self._known.get((state, turns))
        if verdict is None:
            verdict = self._known[state, turns] = self._noted(state, movers[0], turns)
        return verdict

    def verdict_after(self, state: Any, mover: int, move: Move, turns: int) -> Verdict:
        after, turns_left = self.step(state, mover, move, turns)
        verdict = self.verdict(after, turns_left)
        if verdict is Verdict.PROVED and self.rules.to_move(after):
            return verdict if self.guide.is_foreseen(state, move, after) else Verdict.LUCKY
        return verdict

    def step(self, state: Any, mover: int, move: Move, turns: int) -> tuple[Any, int]:
        """The position after a move, and the turns that the seat then has left."""
        self.positions_left -= 1
        if self.positions_left < 0:
            raise OutOfPositions
        after = self.rules.advance(state, mover, move)
        ends_turn = self.rules.turn_number(after) != self.rules.turn_number(state)
        return after, turns - (ends_turn and mover == self.seat)

    def fewest_turns(self, state: Any, most: int) -> int | None:
        """Of the quickest win, lucky or proved."""
        return next((turns for turns in range(most + 1) if self.verdict(state, turns)), None)

    def _has_won(self, state: Any) -> bool:
        result = self.rules.result(state)
        return result is not None and result.ranks[self.seat] < result.ranks[1 - self.seat]

    def _noted(self, state: Any, mover: int, turns: int) -> Verdict:
        # Naming a position is dear, so those in the last turn, which are most, are never noted.
        if self._notes is None or turns < 2:
            return self._search(state, mover, turns)
        position = json.dumps(self.rules.dump_state(state), sort_keys=True)
        name = digest(self.rules.version, position, self.seat, turns)[:12].hex()
        if name in self._notes:
            return Verdict(self._notes[name])
        before = self.positions_left
        verdict = self._search(state, mover, turns)
        if before - self.positions_left >= WORTH_A_NOTE:
            self._notes[name] = int(verdict)
        return verdict

    def _search(self, state: Any, mover: int, turns: int) -> Verdict:
        aim, best = Verdict.PROVED, Verdict.REFUTED
        if mover != self.seat:
            aim, best = best, aim
        killers = self._killers.setdefault((mover, turns, self.rules.actions_remaining(state)), [])
        for move in self._moves(state, mover, killers):
            verdict = self.verdict_after(state, mover, move, turns)
            if verdict is aim:
                killers[:] = [move, *(other for other in killers if other != move)][:KILLERS]
                return verdict
            if verdict is Verdict.LUCKY:
                best = verdict
        return best

    def _moves(self, state: Any, mover: int, killers: list[Move]) -> Iterator[Move]:
        """Every move, led by the killers: those that lately settled a position like this one."""
        yield from self.guide.hunches(state, mover)
        moves = self.guide.moves(state, mover)
        first = [move for move in killers if move in moves]
        yield from first
        yield from (move for move in moves if move not in first)
