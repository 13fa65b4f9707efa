"""How fair the games are, by `strong` against itself: python -m benchmarks.game_balance

The budget is in positions, so every machine gives the same figures. Brackets hold 95% intervals.

A choice is scored only in games where one seat had more of it than the other, from that seat's
side. Commanders are dealt at random. So are baskets with --deal-baskets, which tells what an item
does, where the bot's own shopping tells only what it likes.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from random import Random
from statistics import median

import engine
from benchmarks.bot_games import (
    TABLES,
    above_zero,
    margin,
    outcome,
    parser_for,
    play_out,
    records_of,
    score_text,
    share_text,
)
from engine.tactics import shop
from engine.tactics.constants import COMMANDERS, PRICES
from engine.ultimate.constants import TIER_OF
from engine.values import Json, Move

MOST_GOLD_UNSPENT = 2
"""By a basket that is dealt."""


def play(name: str, nodes: int, deal_baskets: bool, number: int) -> Json:
    table, chance = TABLES[name], Random(f"{name}-{deal_baskets}-{number}")
    seats = range(table.players)
    chosen: list[Counter[str]] = [Counter() for _ in seats]
    moves = []
    # Two copies of one bot have no seats to swap, so each game gets a deal of its own.
    deal = number * table.players
    if table.game == "tactics":
        commanders = chance.sample(list(COMMANDERS), len(seats))
        game = table.new_game(deal, commanders=commanders)
        for seat in seats:
            chosen[seat][commanders[seat]] = 1
            if deal_baskets:
                moves.append((seat, game.play(seat, _dealt_basket(game, seat, chance))))
    else:
        game = table.new_game(deal)
    moves += play_out(
        game, [engine.bot("strong", chance.getrandbits(32), nodes=nodes) for _ in seats]
    )
    for seat, move in moves:
        chosen[seat].update(_choices_in(move))
    return {**outcome(game), "chosen": chosen}


def _dealt_basket(game: engine.Game, seat: int, chance: Random) -> Move:
    least = game.view(seat)["gold"][seat] - MOST_GOLD_UNSPENT
    return chance.choice([m for m in game.valid_moves(seat) if shop.cost(m["buy"]) >= least])


def _choices_in(move: Move) -> list[str]:
    if "buy" in move:
        return list(move["buy"])
    if "action" in move:
        return [f"action {move['action']}"]
    return [move["type"]] if move.get("type") in TIER_OF else []


def report(name: str, records: Sequence[Json]) -> None:
    table, games = TABLES[name], len(records)
    turns = [record["turns"] for record in records]
    if table.players == 2:
        print(f"  first mover: {score_text(margin(record, 0) for record in records)}")
    else:
        wins = [sum(r["ranks"][seat] == 1 for r in records) for seat in range(table.players)]
        print(f"  first places by seat: {wins}")
    print(f"  draws: {share_text(sum(record['ranks'].count(1) > 1 for record in records), games)}")
    print(f"  turns: median {median(turns):g}, from {min(turns)} to {max(turns)}")
    for reason, ended in Counter(record["reason"] for record in records).most_common():
        print(f"  ended by {reason}: {share_text(ended, games)}")
    if table.game == "tactics":
        _report_choices(
            [*COMMANDERS, *PRICES, "action mine", "action lockdown", "action overclock"], records
        )
    elif table.game == "ultimate" and name != "classic":
        _report_choices(TIER_OF, records)


def _report_choices(choices: Iterable[str], records: Sequence[Json]) -> None:
    for choice in choices:
        counts = [[seat.get(choice, 0) for seat in record["chosen"]] for record in records]
        by_seat = [count for game in counts for count in game]
        margins = [
            margin(record, game.index(max(game)))
            for record, game in zip(records, counts, strict=True)
            if game.count(max(game)) == 1
        ]
        print(
            f"  {choice:18} {sum(map(bool, by_seat)) / len(by_seat):4.0%} of seats, "
            f"{sum(by_seat) / len(by_seat):.2f} a seat; scores {score_text(margins)}"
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
        records = records_of(match, asked.games, partial(play, name, asked.nodes, dealt), asked.log)
        print(f"{match}, {asked.games} games", flush=True)
        report(name, records)


if __name__ == "__main__":
    main()
