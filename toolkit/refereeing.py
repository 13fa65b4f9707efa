"""What an action does to a seat: nonces, strikes and forfeits, on a server and offline alike."""

from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

import engine
from engine.values import Move

STRIKES_TO_FORFEIT = 3
TRIES = 3
"""How often the toolkit asks an agent for one action, before it loses the turn."""


class Conduct(Protocol):
    """What a referee keeps about a seat."""

    number: int
    nonce: int
    strikes: int
    last_acted_on_turn: int | None


SomeSeat = TypeVar("SomeSeat", bound=Conduct)


def play(position: engine.Game, seat: Conduct, move: Move) -> Move:
    """The move as it is recorded. A refused one raises IllegalMove, and changes nothing."""
    turn = position.turn_number
    played = position.play(seat.number, move)
    seat.nonce += 1
    seat.last_acted_on_turn, seat.strikes = turn, 0
    return played


def time_out(position: engine.Game, seat: Conduct) -> None:
    """It is a strike only if the seat did nothing in this turn."""
    if seat.last_acted_on_turn != position.turn_number:
        seat.strikes += 1
    position.skip(seat.number)
    seat.nonce += 1


def struck_out(position: engine.Game, late: Iterable[SomeSeat]) -> Iterator[SomeSeat]:
    """Those that must now forfeit, one at a time, for as long as the game goes on."""
    return (seat for seat in late if seat.strikes >= STRIKES_TO_FORFEIT and position.to_move)


def cause_of_silence(seat: Conduct) -> str:
    return "no_show" if seat.last_acted_on_turn is None else "out_of_time"


def resign(position: engine.Game, seat: Conduct, *, is_forfeit: bool) -> engine.Result | None:
    """The result, if the game ends there."""
    turn = position.turn_number
    position.resign(seat.number)
    seat.nonce += 1
    seat.last_acted_on_turn = turn
    result = position.result
    if is_forfeit and result and result.reason == "resignation":
        return engine.Result(result.ranks, result.scores, "forfeit")
    return result


def flags_raised(position: engine.Game) -> list[str]:
    """By the latest action. Each is a key of the board for a moment."""
    return [event["flag"] for event in position.events(None) if event.get("flag")]
