"""What each of Tactics' items is worth: python -m benchmarks.item_worths

`strong` plays itself with gold and baskets dealt. One logistic model of the results gives a worth
to each item, bought or free, to the rest of each commander's perk, and to the first move on each
map. The unit is the appraisal's. The items' worths go into engine/tactics/weights.py.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from benchmarks.bot_games import above_zero, games_of, parser_for
from benchmarks.tactics_deals import BotWithDealtBaskets, UnevenPurses
from engine.rules import LOG_ODDS_OF_A_CLEAR_LEAD
from engine.tactics.constants import EDITIONS
from engine.tactics.evaluation import CLEAR_LEAD
from engine.tactics.weights import USEFUL_MINES
from toolkit.duel.tally import points_of
from toolkit.shapes import Replay

NEWTON_STEPS = 10
RIDGE = 0.1


def edge_of(replay: Replay) -> Counter[str]:
    """How many more of each thing the first mover has."""
    options, perks = replay["options"], EDITIONS[replay["rulesVersion"]].perks
    edge = Counter({f"first move on {options['map']}": 1})
    for action in replay["actions"][:2]:
        seat, move = action["seat"], {**action["move"]}
        perk, plain = perks[options["commanders"][seat]], perks[None]
        things = Counter(move["buy"]) + Counter(perk.free_items)
        things["scout"] = min(1, things["scout"])
        things["a spare mine"] = max(0, things["mine"] - USEFUL_MINES)
        things["mine"] -= things["a spare mine"]
        things["a blade's longer reach"] = perk.blade_reach - plain.blade_reach
        things["an anchor's open HP"] = perk.anchor_hp - plain.anchor_hp
        (edge.subtract if seat else edge.update)(things)
    return edge


def worths(replays: Sequence[Replay]) -> dict[str, tuple[float, float]]:
    """Each thing's worth, and the margin of its 95% interval."""
    edges = [edge_of(replay) for replay in replays]
    names = sorted({name for edge in edges for name in edge})
    counts = np.array([[edge[name] for name in names] for edge in edges], dtype=float)
    points = np.array([points_of(replay, 0) for replay in replays])
    fitted = np.zeros(len(names))
    for _ in range(NEWTON_STEPS):
        foretold = 1 / (1 + np.exp(-counts @ fitted))
        curvature = (counts.T * foretold * (1 - foretold)) @ counts + RIDGE * np.eye(len(names))
        fitted += np.linalg.solve(curvature, counts.T @ (points - foretold) - RIDGE * fitted)
    unit = CLEAR_LEAD / LOG_ODDS_OF_A_CLEAR_LEAD
    margins = 1.96 * np.sqrt(np.diag(np.linalg.inv(curvature)))
    return dict(zip(names, zip(unit * fitted, unit * margins, strict=True), strict=True))


def main() -> None:
    parser = parser_for(__doc__, games=1000)
    parser.set_defaults(seed="worths")
    parser.add_argument("--nodes", type=above_zero, default=500, help="positions for each move")
    asked = parser.parse_args()
    schedule = UnevenPurses("tactics", asked.seed, ["strong"] * 2, opening=asked.opening)
    bots = {"strong": BotWithDealtBaskets("strong", nodes=asked.nodes)}
    replays = [each.replay for each in games_of(schedule, bots, asked)]
    for name, (worth, margin) in worths(replays).items():
        print(f"{name:26} {worth:5.1f} ± {margin:.1f}")


if __name__ == "__main__":
    main()
