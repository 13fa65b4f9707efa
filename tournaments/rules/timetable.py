"""Sharing an event's time among its rounds. All figures are seconds."""

from typing import NamedTuple

SHORTEST_BREAK = 10
BAN_SECONDS = 30


class Timetable(NamedTuple):
    rounds: int
    """How many of those that were wanted have room. There is always one."""
    round_seconds: float
    break_seconds: float


def shortest_round(turn_seconds: int, *, has_bans: bool = False) -> int:
    """Three turns, within reason. With less time than this, a round does not fit."""
    return min(max(3 * turn_seconds, 15), 90) + (BAN_SECONDS if has_bans else 0)


def least_in_a_bracket(shortest: int, *, has_bans: bool) -> float:
    """Half the time for play will do, so that slow seconds never cost a bracket its final."""
    return (shortest + (BAN_SECONDS if has_bans else 0)) / 2


def rounds_that_fit(left: float, round_seconds: float, break_seconds: int) -> int:
    pause = min(break_seconds, SHORTEST_BREAK)
    return max(int((left + pause) // (round_seconds + pause)), 0)


def least_time(rounds: int, shortest: int, break_seconds: int) -> int:
    return rounds * shortest + (rounds - 1) * min(break_seconds, SHORTEST_BREAK)


def share_out(left: float, rounds: int, shortest: int, break_seconds: int) -> Timetable:
    """Evenly. Breaks give way: they take at most a fifth of the time, and none that play needs."""
    rounds = max(rounds, 1)
    spare = min(left / rounds / 5, left / rounds - shortest)
    pause = min(break_seconds, max(spare, SHORTEST_BREAK))
    return Timetable(rounds, (left - pause * (rounds - 1)) / rounds, pause)


def plan(
    left: float, table_rounds: int, bracket_rounds: int, shortest: int, break_seconds: int
) -> Timetable:
    """For the rounds still to play. Time that one round leaves over goes to those after it.

    A playoff that can't be played whole is left out. No round goes on beyond the time that is left.
    """
    # Twice the shortest, so that a slow second between two rounds never costs the last one.
    room = rounds_that_fit(left, 2 * shortest, break_seconds)
    rounds = table_rounds + bracket_rounds
    if table_rounds and rounds > room:
        rounds = min(table_rounds, room)
    shared = share_out(left, rounds, shortest, break_seconds)
    return shared._replace(round_seconds=min(max(shared.round_seconds, shortest), left))
