"""Fits a game's weights to its self-play: python -m benchmarks.tune_weights MODULE --tables TABLE

MODULE has `WEIGHTS`, a named tuple of floats, and `appraiser(weights)`, which gives a function like
`Rules.appraise`. `strong` plays itself, and the weights are fitted by logistic regression, so that
each position's appraisal foretells what followed it. Paste them in, and repeat with a new --log.
"""

from argparse import Namespace
from collections.abc import Iterator
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

import engine
from benchmarks.bot_games import TABLES, above_zero, games_of, parser_for
from benchmarks.tactics_deals import BotWithDealtBaskets, UnevenPurses
from engine.rules import LOG_ODDS_OF_A_CLEAR_LEAD
from toolkit.duel.contestant import BotContestant
from toolkit.duel.tally import points_of

HELD_OUT = 5
"""One game in this many takes no part in the fit, and tests it."""
NUDGE = 1e-3
NEWTON_STEPS = 12
Numbers: TypeAlias = NDArray[np.float64]


class Sample(NamedTuple):
    """One game, as one seat's."""

    states: list[Any]
    seat: int
    points: float
    log_odds: float
    """Of one unit of appraisal."""


def self_play(name: str, asked: Namespace) -> Iterator[Sample]:
    table, bot = TABLES[name], BotContestant("strong", nodes=asked.nodes)
    schedule = table.schedule(["strong"] * table.players, asked)
    if name == "tactics":
        # The bot's own shopping would leave some items, and so their weights, untried.
        schedule = UnevenPurses(name, asked.seed, schedule.sides, opening=asked.opening)
        bot = BotWithDealtBaskets("strong", nodes=asked.nodes)
    for fixture, replay in games_of(schedule, {"strong": bot}, asked):
        game, seat, states = fixture.new_game(), fixture.number % table.players, []
        rules = game.rules
        unit = LOG_ODDS_OF_A_CLEAR_LEAD / rules.search_plan(game.view(seat), seat).clear_lead
        state = rules.start(game.setup)
        for action in replay["actions"]:
            if "opening" not in action and not rules.is_buying(state):
                states.append(state)
            state = rules.play(state, action["seat"], {**action["move"]}).state
        yield Sample(states, seat, points_of(replay, seat), unit)


def appraised(module: ModuleType, weights: Numbers, samples: list[Sample]) -> Numbers:
    """Every position's log odds."""
    appraise = module.appraiser(module.WEIGHTS._make(weights.tolist()))
    return np.array(
        [unit * appraise(state, seat) for states, seat, _, unit in samples for state in states]
    )


def chances(log_odds: Numbers) -> Numbers:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)


def targets(samples: list[Sample], foretold: Numbers, trust: float) -> Numbers:
    """TD(lambda): the result, blended with the later appraisals, which chance sways far less."""
    later, blended = foretold.tolist(), []
    for sample in reversed(samples):
        target = sample.points
        for _ in sample.states:
            blended.append(target)
            target = trust * target + (1 - trust) * later.pop()
    return np.array(blended[::-1])


def loss(module: ModuleType, weights: Numbers, samples: list[Sample]) -> float:
    """The mean squared error against the results. Knowing nothing scores about 0.25."""
    foretold = chances(appraised(module, weights, samples))
    return float(np.mean((foretold - targets(samples, foretold, trust=1.0)) ** 2))


def improved(
    module: ModuleType, weights: Numbers, samples: list[Sample], asked: Namespace
) -> Numbers:
    """The best weights, if the appraisal is linear in them from here."""
    present, here = np.array(module.WEIGHTS), appraised(module, weights, samples)
    nudges = NUDGE * np.eye(len(weights))
    slopes = np.array([appraised(module, weights + n, samples) - here for n in nudges]).T / NUDGE
    # Each weight is held to its present value in proportion to how far it can move an appraisal.
    reach = (slopes**2).sum(axis=0) / np.maximum(1, (np.abs(slopes) > 1e-9).sum(axis=0))
    held = asked.ridge * reach + 1e-9
    fitted = weights.copy()
    for _ in range(NEWTON_STEPS):
        foretold = chances(here + slopes @ (fitted - weights))
        errors = targets(samples, foretold, asked.trust) - foretold
        curvature = (slopes.T * foretold * (1 - foretold)) @ slopes + np.diag(held)
        fitted += np.linalg.solve(curvature, slopes.T @ errors - held * (fitted - present))
    return fitted


def main() -> None:
    parser = parser_for(__doc__, games=400)
    parser.add_argument("module", help="such as engine.ultimate.strategy.classic")
    parser.add_argument("--nodes", type=above_zero, default=200, help="positions for each move")
    parser.add_argument("--rounds", type=above_zero, default=1, help="more, if it isn't linear")
    parser.add_argument("--trust", type=float, default=0.8, help="lambda; 1 fits to results alone")
    parser.add_argument("--ridge", type=float, default=5.0, help="the pull of the present weights")
    asked = parser.parse_args()
    if len({TABLES[name].game for name in asked.tables}) > 1 or asked.games < HELD_OUT:
        parser.error(f"give --tables of one of {', '.join(engine.games)}, and {HELD_OUT} games")
    module = import_module(asked.module)
    samples = [sample for name in asked.tables for sample in self_play(name, asked)]
    tests = samples[::HELD_OUT]
    del samples[::HELD_OUT]
    weights = np.array(module.WEIGHTS, dtype=float)
    print(f"held-out error with the present weights: {loss(module, weights, tests):.5f}")
    for _ in range(asked.rounds):
        weights = improved(module, weights, samples, asked)
        print(f"held-out error once fitted: {loss(module, weights, tests):.5f}", flush=True)
    for name, weight in zip(module.WEIGHTS._fields, weights, strict=True):
        print(f"    {name}={weight:.3f},")


if __name__ == "__main__":
    main()
