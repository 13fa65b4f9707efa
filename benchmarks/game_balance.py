"""How fair the games are, by `strong` against itself: python -m benchmarks.game_balance

The budget is in positions, so every machine gives the same figures. Brackets hold 95% intervals.

A choice is scored only in games where one seat had more of it than the other, from that seat's
side. Maps and commanders are taken in turn. --deal-baskets deals baskets at random, which tells
what an item does, where the bot's own shopping tells only what it likes.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

import engine
from benchmarks.bot_games import (
    TABLES,
    BotWithDealtBaskets,
    above_zero,
    games_of,
    parser_for,
    score_text,
    share_text,
)
from engine.tactics.constants import COMMANDERS, ITEMS
from engine.ultimate.constants import TIER_OF
from engine.values import Move
from toolkit.duel.contestant import BotContestant
from toolkit.duel.tally import points_of
from toolkit.shapes import Replay


class Outcome(NamedTuple):
    """Its lists go by seat."""

    ranks: list[int]
    points: list[float]
    chosen: list[Counter[str]]
    reason: str
    turns: int


def outcome_of(replay: Replay) -> Outcome:
    seats, result = range(replay["players"]), replay["result"]
    chosen: list[Counter[str]] = [Counter() for _ in seats]
    for seat, commander in enumerate(replay["options"].get("commanders", ())):
        chosen[seat][commander] = 1
    for action in replay["actions"]:
        chosen[action["seat"]].update(_choices_in({**action["move"]}))
    points = [points_of(replay, seat) for seat in seats]
    turns = engine.replay({**replay}).turn_number
    return Outcome(result["ranks"], points, chosen, result["reason"], turns)


def _choices_in(move: Move) -> list[str]:
    if "buy" in move:
        return list(move["buy"])
    if "action" in move:
        return [f"action {move['action']}"]
    return [move["type"]] if move.get("type") in TIER_OF else []


def report(name: str, records: Sequence[Outcome]) -> None:
    table, games = TABLES[name], len(records)
    turns = [record.turns for record in records]
    if table.players == 2:
        print(f"  first mover: {score_text(record.points[0] for record in records)}")
    else:
        wins = [sum(r.ranks[seat] == 1 for r in records) for seat in range(table.players)]
        print(f"  first places by seat: {wins}")
    print(f"  draws: {share_text(sum(record.ranks.count(1) > 1 for record in records), games)}")
    print(f"  turns: median {median(turns):g}, from {min(turns)} to {max(turns)}")
    for reason, ended in Counter(record.reason for record in records).most_common():
        print(f"  ended by {reason}: {share_text(ended, games)}")
    if table.game == "tactics":
        _report_choices(
            [*COMMANDERS, *ITEMS, "action mine", "action lockdown", "action overclock"], records
        )
    elif table.game == "ultimate" and name != "classic":
        _report_choices(TIER_OF, records)


def _report_choices(choices: Iterable[str], records: Sequence[Outcome]) -> None:
    for choice in choices:
        counts = [[seat.get(choice, 0) for seat in record.chosen] for record in records]
        by_seat = [count for game in counts for count in game]
        points = [
            record.points[game.index(max(game))]
            for record, game in zip(records, counts, strict=True)
            if game.count(max(game)) == 1
        ]
        print(
            f"  {choice:18} {sum(map(bool, by_seat)) / len(by_seat):4.0%} of seats, "
            f"{sum(by_seat) / len(by_seat):.2f} a seat; scores {score_text(points)}"
        )


def main() -> None:
    parser = parser_for(__doc__, games=60)
    parser.add_argument("--nodes", type=above_zero, default=400, help="positions for each move")
    parser.add_argument("--deal-baskets", action="store_true", help="in place of the bot's choice")
    asked = parser.parse_args()
    for name in asked.tables:
        dealt = asked.deal_baskets and TABLES[name].game == "tactics"
        match = f"{name}: strong against itself at {asked.nodes} positions"
        match += ", baskets dealt" if dealt else ""
        bot = (BotWithDealtBaskets if dealt else BotContestant)("strong", nodes=asked.nodes)
        schedule = TABLES[name].schedule(["strong"] * TABLES[name].players, asked)
        records = [outcome_of(each.replay) for each in games_of(schedule, {"strong": bot}, asked)]
        print(f"{match}, {asked.games} games", flush=True)
        report(name, records)


if __name__ == "__main__":
    main()
