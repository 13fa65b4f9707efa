"""One fixture, from its opening to its replay."""

import asyncio
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

from engine.digest import digest
from toolkit.duel.contestant import Contestant
from toolkit.duel.fixtures import Fixture
from toolkit.duel.openings import is_in_opening, opening_move
from toolkit.duel.referee import Fault, Referee, Spent
from toolkit.duel.table import Seat, Table
from toolkit.shapes import Replay

PROGRESS_SECONDS = 0.5


class Memos(NamedTuple):
    """They travel apart from the replay, which may be shared."""

    by_action: dict[int, str]


Contestants: TypeAlias = Mapping[str, Contestant]
"""By the keys that fixtures' `sides` use."""
News: TypeAlias = Fault | Spent | Memos | int
"""A fault, an answer's cost, a finished game's memos, or the turn that a long game has reached."""


async def play(fixture: Fixture, contestants: Contestants, tell: Callable[[News], None]) -> Replay:
    for side in dict.fromkeys(fixture.sides):
        # Seeded by the game alone, so that it plays the same on any number of cores.
        contestants[side].begin(digest(fixture.seed, fixture.number, side).hex()[:32])
        await contestants[side].get_ready()
    seats = [Seat(seat, side, contestants[side].kind) for seat, side in enumerate(fixture.sides)]
    game, told_at = fixture.new_game(), time.monotonic()
    table = Table(game, seats, fixture.turn_seconds)
    referee = Referee(table, [contestants[side] for side in fixture.sides], tell)
    while game.to_move:
        if is_in_opening(game, fixture.opening):
            table.play_opening(seats[game.to_move[0]], opening_move(game, game.to_move[0]))
        else:
            await referee.play_turn()
        if time.monotonic() - told_at > PROGRESS_SECONDS:
            told_at = time.monotonic()
            tell(game.turn_number)
        await asyncio.sleep(0)  # Bots never wait, and Ctrl-C is heard only at a wait.
    await referee.announce_end()
    if referee.memos:
        tell(Memos(referee.memos))
    return table.replay()


async def close_all(contestants: Contestants) -> None:
    for contestant in contestants.values():
        await contestant.close()
