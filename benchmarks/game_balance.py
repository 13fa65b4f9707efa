"""How fair the games are, by `strong` against itself: python -m benchmarks.game_balance

Each row is a figure with its 95% interval, its number of games, its target, and whether the figure
meets it. A draw is half a point. The budget is in positions, so every machine gives the same rows.

--dealt adds games of Tactics with baskets dealt at random. They tell what an item does, where the
bot's own shopping tells only what it likes. An item is scored where one seat bought more of it.
"""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from benchmarks.bot_games import TABLES, above_zero, games_of, parser_for
from benchmarks.tactics_deals import BotWithDealtBaskets, Matchups
from engine.tactics.constants import COMMANDERS, ITEMS, LIMITS, MAPS
from engine.tactics.shop import kind_of
from engine.ultimate.constants import TIER_OF
from engine.values import Json
from toolkit.duel.contestant import BotContestant
from toolkit.duel.fixtures import Schedule
from toolkit.duel.tally import Record, points_of
from toolkit.scoring import score_interval
from toolkit.shapes import Replay

EVEN = (0.45, 0.55)
EVEN_ON_A_MAP = (0.42, 0.58)
EVEN_FOR_AN_ITEM = (0.43, 0.57)
BOUGHT = (0.10, 0.85)
ENDED = (0.08, 1.0)
DRAWN = (0.0, 0.15)
USED = (0.10, 1.0)
MOST_OF_A_SHARE = 4 / 3
ENDINGS = ("checkmate", "attrition", "domination", "limit")


class Outcome(NamedTuple):
    """Its lists go by seat."""

    options: Json
    points: list[float]
    firsts: list[float]
    """Each seat's share of the first place."""
    chosen: list[Counter[str]]
    """The items bought, or the specials used."""
    reason: str


def outcome_of(replay: Replay) -> Outcome:
    seats, ranks = range(replay["players"]), replay["result"]["ranks"]
    chosen: list[Counter[str]] = [Counter() for _ in seats]
    for action in replay["actions"]:
        move: Json = {**action["move"]}
        special = [move["type"]] if move.get("type") in TIER_OF else []
        chosen[action["seat"]].update(move.get("buy", special))
    points = [points_of(replay, seat) for seat in seats]
    firsts = [(rank == 1) / ranks.count(1) for rank in ranks]
    return Outcome(replay["options"], points, firsts, chosen, replay["result"]["reason"])


def row(
    label: str, values: Iterable[float], target: tuple[float, float] | None, of: str = "games"
) -> str:
    """Each value is a game's: its points, or 1 if it counts towards the share and else 0."""
    record = Record()
    for value in values:
        record.add(value)
    if not record.games:
        return f"  {label:32} no {of}"
    # A shared first place is worth less than the half point of a draw.
    wins = min(record.wins, int(record.points))
    draws = min(round(2 * (record.points - wins)), record.games - wins)
    _, low, high = score_interval(wins, draws, record.games - wins - draws)
    figure = f"  {label:32} {record.score:6.1%} ({low:.1%} to {high:.1%}) of {record.games} {of}"
    if target is None:
        return figure
    least, most = target
    wanted = f"{least:.0%} or more" if most == 1 else f"{least:.0%} to {most:.0%}"
    return f"{figure}; target {wanted}: {'met' if least <= record.score <= most else 'MISSED'}"


def seat_rows(games: Sequence[Outcome], players: int) -> Iterator[str]:
    if players == 2:
        yield row("first mover", (game.points[0] for game in games), EVEN)
        return
    for seat in range(players):
        firsts = (game.firsts[seat] for game in games)
        yield row(f"first places of seat {seat}", firsts, (0.0, MOST_OF_A_SHARE / players))


def side_rows(games: Sequence[Outcome]) -> Iterator[str]:
    for layout in MAPS:
        points = (game.points[0] for game in games if game.options["map"] == layout)
        yield row(f"first mover on {layout}", points, EVEN_ON_A_MAP)
    for commander in COMMANDERS:
        points = (
            game.points[game.options["commanders"].index(commander)]
            for game in games
            if commander in game.options["commanders"]
        )
        yield row(f"{commander} against the rest", points, EVEN)


def tactics_rows(games: Sequence[Outcome]) -> Iterator[str]:
    yield from side_rows(games)
    baskets = [set(map(kind_of, basket)) for game in games for basket in game.chosen]
    for kind in LIMITS:
        yield row(f"baskets with {kind}", (kind in each for each in baskets), BOUGHT, "baskets")
    for ending in ENDINGS:
        yield row(f"ended by {ending}", (game.reason == ending for game in games), ENDED)


def item_rows(games: Sequence[Outcome]) -> Iterator[str]:
    for item in ITEMS:
        leads = ((game.chosen[0][item] - game.chosen[1][item], game.points) for game in games)
        yield row(item, (points[lead < 0] for lead, points in leads if lead), EVEN_FOR_AN_ITEM)


def special_rows(games: Sequence[Outcome]) -> Iterator[str]:
    for special in TIER_OF:
        used = (any(special in seat for seat in game.chosen) for game in games)
        yield row(f"games with {special}", used, USED)


def rows(name: str, games: Sequence[Outcome]) -> Iterator[str]:
    yield from seat_rows(games, TABLES[name].players)
    if name == "tactics":
        yield from tactics_rows(games)
    elif name.startswith("ultimate"):
        yield from special_rows(games)
    drawn = (1 not in game.firsts for game in games)
    yield row("draws", drawn, DRAWN if name == "tactics" else None)


def outcomes(name: str, asked: Namespace, *, dealt: bool = False) -> list[Outcome]:
    table = TABLES[name]
    version = {"rules_version": asked.rules_version} if asked.rules_version else {}
    schedule = (Matchups if name == "tactics" else Schedule)(
        table.game,
        asked.seed,
        ["strong"] * table.players,
        {**table.options, **version},
        asked.opening,
    )
    bot = (BotWithDealtBaskets if dealt else BotContestant)("strong", nodes=asked.nodes)
    return [outcome_of(each.replay) for each in games_of(schedule, {"strong": bot}, asked)]


def main() -> None:
    parser = parser_for(__doc__, games=1000)
    parser.add_argument("--nodes", type=above_zero, default=500, help="positions for each move")
    parser.add_argument("--dealt", type=above_zero, help="more games of Tactics, baskets dealt")
    parser.add_argument("--rules-version", type=above_zero, help="default: the latest")
    asked = parser.parse_args()
    for name in asked.tables:
        games = outcomes(name, asked)
        print(f"{name}: strong against itself at {asked.nodes} positions, {len(games)} games")
        print(*rows(name, games), sep="\n", flush=True)
        if name == "tactics" and asked.dealt:
            dealt = outcomes(name, Namespace(**vars(asked) | {"games": asked.dealt}), dealt=True)
            print(f"{name}: {len(dealt)} games with baskets dealt", *item_rows(dealt), sep="\n")
            print(f"{name}: both samples", *side_rows(games + dealt), sep="\n", flush=True)


if __name__ == "__main__":
    main()
