"""A duel's games, with the seats swapped each time, and their tally."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import engine
from engine.digest import digest
from toolkit.duel.contestant import Contestant
from toolkit.duel.referee import Fault, Referee
from toolkit.duel.table import Seat, Table

SIDES = ("A", "B")


@dataclass(frozen=True)
class Terms:
    game: str
    games: int
    seed: str
    turn_seconds: float
    options: Mapping[str, Any]
    """One that comes from players' profiles lists A's value and then B's."""

    def new_game(self, number: int) -> engine.Game:
        """Numbers start at 1, and A has seat 0 in the odd ones. Bad options raise ValueError."""
        seed = digest(self.seed, number).hex()[:32]
        options = dict(engine.new_game(self.game, 2, seed, **self.options).setup.options)
        for option in engine.games[self.game].options:
            if option.source == "profile" and number % 2 == 0:
                options[option.name] = options[option.name][::-1]
        return engine.new_game(self.game, 2, seed, **options)


@dataclass
class Tally:
    """From A's side."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    turns_lost: dict[str, int] = field(default_factory=lambda: dict.fromkeys(SIDES, 0))

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def count(self, finished: Referee) -> None:
        winner = winner_of(finished)
        self.wins += winner == "A"
        self.losses += winner == "B"
        self.draws += winner is None
        for action in finished.table.actions:
            self.turns_lost[finished.table.seats[action["seat"]].player_id] += "timeout" in action


def winner_of(finished: Referee) -> str | None:
    ranks = finished.table.replay()["result"]["ranks"]
    return finished.table.seats[ranks.index(1)].player_id if ranks.count(1) == 1 else None


async def play_games(
    a: Contestant, b: Contestant, terms: Terms, on_fault: Callable[[Fault], None]
) -> AsyncGenerator[Referee, None]:
    """Yields the game in hand after each of its turns."""
    sides = list(zip(SIDES, (a, b), strict=True))
    try:
        await a.get_ready()
        await b.get_ready()
        for number in range(1, terms.games + 1):
            order = sides if number % 2 else sides[::-1]
            seats = [Seat(seat, side, each.kind) for seat, (side, each) in enumerate(order)]
            for side, each in order:
                each.begin(f"{terms.seed}:{side}:{number}")
            table = Table(terms.new_game(number), seats, terms.turn_seconds)
            referee = Referee(table, [each for _side, each in order], on_fault)
            while table.position.to_move:
                await referee.play_turn()
                yield referee
                await asyncio.sleep(0)  # Bots never wait, and Ctrl-C is heard only at a wait.
            await referee.announce_end()
    finally:
        await a.close()
        await b.close()
