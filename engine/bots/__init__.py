"""Bots that play any game in the catalogue, from a turn object alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from time import monotonic
from typing import Any

from engine.bots import casual, strong
from engine.bots.careless import at_random
from engine.bots.levels import LEVELS, TABLE
from engine.bots.thinking import Budget, Clock, Strategy, problem_in
from engine.catalogue import form_of
from engine.values import Move, is_int

_STRATEGIES: Mapping[str, Strategy] = {
    "random": at_random,
    "casual": casual.choose,
    "strong": strong.choose,
}

BOT_LEVELS = tuple(_STRATEGIES)
"""The bots that think for as long as they are told, weakest first."""
BOT_NAMES = (*BOT_LEVELS, *LEVELS)
"""Everything that `bot` takes."""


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
        problem = problem_in(turn, self.seed)
        if self.level in _STRATEGIES:
            return _STRATEGIES[self.level](problem, budget)
        level = TABLE[form_of(problem.rules.name, problem.view)][LEVELS.index(self.level)]
        return level.choose(problem)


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
    `level-1` to `level-8` have their own numbers of positions, and ignore both.
    """
    if level not in BOT_NAMES:
        raise ValueError(f"Unknown bot {level!r}. The levels are: {', '.join(BOT_NAMES)}.")
    if not (is_int(seed) or isinstance(seed, str)):
        raise ValueError("A bot's seed must be a whole number or a string.")
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not seconds > 0:
        raise ValueError("A bot's seconds must be a number above 0.")
    if nodes is not None and (not is_int(nodes) or nodes < 1):
        raise ValueError("A bot's nodes must be a whole number above 0, or None.")
    return Bot(level, seed, seconds, nodes, clock)
