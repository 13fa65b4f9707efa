"""Bots that play any game in the catalogue, from a turn object alone.

A level is a `Strategy`. To add one, write its module and name it in `_STRATEGIES`.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from time import monotonic
from typing import Any

from engine.bots import casual, strong
from engine.bots.thinking import Budget, Clock, Problem, Strategy, unpaid
from engine.catalogue import rules_of
from engine.digest import digest
from engine.values import Move, is_int


def _at_random(problem: Problem, budget: Budget) -> Move:
    return problem.chance.choice(problem.moves)


_STRATEGIES: Mapping[str, Strategy] = {
    "random": _at_random,
    "casual": casual.choose,
    "strong": strong.choose,
}

BOT_LEVELS = tuple(_STRATEGIES)
"""Weakest first."""


@dataclass(frozen=True)
class Bot:
    """Keeps nothing between turns, so one bot can play many games and be sent between processes."""

    level: str
    seed: int | str
    seconds: float
    nodes: int | None
    clock: Clock

    def __call__(self, turn: Mapping[str, Any]) -> Move:
        budget = Budget(self.seconds, self.nodes, self.clock)
        rules, seat = rules_of(turn.get("game"), turn.get("rulesVersion")), turn.get("seat")
        listed = turn.get("validMoves") or []
        if isinstance(listed, Mapping):
            raise ValueError("A bot needs validMoves as a list, not grouped.")
        moves = unpaid(listed)
        if seat is None or not moves:
            raise ValueError("That turn has no valid moves: it is not this seat's to play.")
        if missing := {"board", "turnNumber", "actionsRemaining"} - turn.keys():
            raise ValueError(f"That turn has no {', '.join(sorted(missing))}.")
        salt = digest(self.seed, seat, turn["turnNumber"], turn["actionsRemaining"], len(moves))
        problem = Problem(rules, turn["board"], seat, moves, Random(salt))
        return _STRATEGIES[self.level](problem, budget)


def bot(
    level: str,
    seed: int | str = 0,
    seconds: float = 1.0,
    nodes: int | None = None,
    *,
    clock: Clock = monotonic,
) -> Bot:
    """A function from a turn object to a move. No bot ever pays.

    It spends at most `seconds` on a move, as `clock` counts them. Given `nodes`, it looks at that
    many positions at most and ignores the time, so the same seed and turn give the same move.
    """
    if level not in BOT_LEVELS:
        raise ValueError(f"Unknown bot {level!r}. The levels are: {', '.join(BOT_LEVELS)}.")
    if not (is_int(seed) or isinstance(seed, str)):
        raise ValueError("A bot's seed must be a whole number or a string.")
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not seconds > 0:
        raise ValueError("A bot's seconds must be a number above 0.")
    if nodes is not None and (not is_int(nodes) or nodes < 1):
        raise ValueError("A bot's nodes must be a whole number above 0, or None.")
    return Bot(level, seed, seconds, nodes, clock)
