"""The one table of levels. After any change to it, or to the search, see docs/bots.md."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.bots.careless import at_a_glance, at_random
from engine.bots.strong import choose as search
from engine.bots.thinking import Budget, Problem, Strategy
from engine.catalogue import form_named
from engine.values import Move

LEVELS = tuple(f"level-{number}" for number in range(1, 9))
"""Weakest first."""


class Level(NamedTuple):
    strategy: Strategy
    positions: int = 0
    noise: float = 0.0
    """How far it misjudges each move: a standard deviation, in log odds of winning."""
    lapses: float = 0.0
    """The share of its moves that it makes without looking."""

    def choose(self, problem: Problem) -> Move:
        budget = Budget.of_positions(self.positions)
        if self.lapses and problem.chance.random() < self.lapses:
            return at_random(problem, budget)
        return self.strategy(problem._replace(noise=self.noise), budget)


TABLE: Mapping[str, Sequence[Level]] = {
    # Small edges add up so surely here that steady levels would lie too far apart.
    "ultimate": (
        Level(at_random),
        Level(search, 40, lapses=0.82),
        Level(search, 50, lapses=0.62),
        Level(search, 60, lapses=0.42),
        Level(search, 90, lapses=0.25),
        Level(search, 150, lapses=0.12),
        Level(search, 300, lapses=0.04),
        Level(search, 800),
    ),
    "classic": (
        Level(at_random),
        Level(at_a_glance, 2, 0.15),
        Level(at_a_glance, 4, 0.17),
        Level(at_a_glance, 8, 0.15),
        Level(search, 30, 0.18),
        Level(search, 100, 0.1),
        Level(search, 400, 0.04),
        Level(search, 2500),
    ),
    "tactics": (
        Level(at_random),
        Level(at_a_glance, 2, 0.45),
        Level(at_a_glance, 3, 0.25),
        Level(at_a_glance, 6, 0.19),
        Level(at_a_glance, 12, 0.15),
        Level(search, 45, 0.25),
        Level(search, 170, 0.12),
        Level(search, 1500),
    ),
    "laundry": (
        Level(at_random),
        Level(at_a_glance, 2, 0.4),
        Level(at_a_glance, 3, 0.3),
        Level(at_a_glance, 4, 0.27),
        Level(at_a_glance, 5, 0.17),
        Level(search, 30, 0.3),
        Level(search, 60, 0.15),
        Level(search, 2000),
    ),
}
"""By form, from level 1 to level 8."""

SCALES: Mapping[str, int] = {"ultimate": 1, "classic": 1, "tactics": 1, "laundry": 1}
"""By form. Raise one whenever its levels come to play differently."""


def level_scale(name: str) -> int:
    """Scores against a form's levels can be compared only if they carry the same scale."""
    return SCALES[form_named(name).name]
