"""What the benchmarks of bots share: the games they play, a log of results, and scores."""

import argparse
import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import engine
from engine.tactics.constants import MAPS
from engine.values import Json, Move
from toolkit.scoring import score_interval

Player: TypeAlias = Callable[[Json], Move]


class Table(NamedTuple):
    game: str
    players: int = 2
    variations: Sequence[Json] = ({},)
    """Options, taken in turn, each for one game in every seat."""

    def new_game(self, number: int, **options: Any) -> engine.Game:
        deal = number // self.players
        options |= self.variations[deal % len(self.variations)]
        return engine.new_game(self.game, players=self.players, seed=f"deal-{deal}", **options)


TABLES = {
    "classic": Table("ultimate", variations=[{"variant": "classic"}]),
    "ultimate": Table("ultimate"),
    "tactics": Table("tactics", variations=[{"map": name} for name in MAPS]),
    "laundry": Table("laundry"),
    "ultimate-3": Table("ultimate", players=3),
    "ultimate-4": Table("ultimate", players=4),
}


def play_out(game: engine.Game, players: Sequence[Player]) -> list[tuple[int, Move]]:
    moves = []
    while game.to_move:
        seat = game.to_move[0]
        moves.append((seat, game.play(seat, players[seat](game.turn(seat)))))
    return moves


def outcome(game: engine.Game) -> Json:
    assert game.result is not None
    return {**game.result.as_json(), "turns": game.turn_number}


def records_of(match: str, games: int, play: Callable[[int], Json], log: Path | None) -> list[Json]:
    """Plays those of a match's games that the log lacks, and adds each to it as it ends."""
    lines = log.read_text().splitlines() if log and log.exists() else []
    logged = {each["number"]: each for each in map(json.loads, lines) if each["match"] == match}
    for number in range(games):
        if number not in logged:
            logged[number] = {"match": match, "number": number, **play(number)}
            if log:
                with log.open("a") as file:
                    print(json.dumps(logged[number]), file=file)
    return [logged[number] for number in range(games)]


def margin(record: Json, seat: int) -> int:
    """Above 0 if the seat outranked more opponents than outranked it, and below 0 if fewer."""
    ranks: list[int] = record["ranks"]
    return sum((rank > ranks[seat]) - (rank < ranks[seat]) for rank in ranks)


def score_text(margins: Iterable[int]) -> str:
    signs = [(each > 0) - (each < 0) for each in margins]
    if not signs:
        return "no games"
    wins, draws, losses = signs.count(1), signs.count(0), signs.count(-1)
    score, low, high = score_interval(wins, draws, losses)
    return f"{score:.0%} ({low:.0%} to {high:.0%}), +{wins} ={draws} -{losses}"


def share_text(hits: int, total: int) -> str:
    share, low, high = score_interval(hits, 0, total - hits)
    return f"{share:.0%} ({low:.0%} to {high:.0%})"


def above_zero(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be above 0")
    return int(text)


def parser_for(description: str | None, games: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    two_player = [name for name, table in TABLES.items() if table.players == 2]
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=two_player)
    parser.add_argument("--games", type=above_zero, default=games, help="at each table")
    parser.add_argument(
        "--log", type=Path, help="a file that keeps each result, and from which a run resumes"
    )
    return parser
