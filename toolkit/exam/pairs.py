"""Which games an exam sets. They come in pairs, with seats swapped and a fresh seed for each."""

from collections.abc import Iterable
from typing import NamedTuple

import engine
from engine.values import Json
from toolkit.exam.score import Outcome, Ratings, score_of

FEWEST_GAMES = 12
USUAL_GAMES = 48
MOST_GAMES = 400
GAMES_AT_ONCE = 4
TURN_SECONDS = 600


class Pair(NamedTuple):
    """The agent has seat 0 in its first game, and seat 1 in its second."""

    name: str
    """A key of `engine.forms`."""
    number: int
    """Counted from 0."""
    level: str

    @property
    def game(self) -> str:
        return engine.forms[self.name].game

    def options(self, seat: int, commander: str | None = None) -> Json:
        """For the game in which the agent has that seat.

        The levels were rated with a commander on each side, so an agent with none is lent each in
        turn. Every map meets every commander of the level's in 16 pairs.
        """
        options = dict(engine.forms[self.name].options)
        if maps := _choices(self.name, "map"):
            options["map"] = maps[self.number % len(maps)]
        if known := commanders(self.name):
            lap = self.number // len(known)
            theirs = known[(self.number + lap) % len(known)]
            own = commander or known[(self.number + 2 * lap + 1) % len(known)]
            options["commanders"] = [theirs, own] if seat else [own, theirs]
        return options


def next_pair(name: str, number: int, outcomes: Iterable[Outcome], ratings: Ratings) -> Pair:
    """Against the level nearest the estimate from the games that have ended so far."""
    estimate = score_of(outcomes, ratings).rating
    return Pair(name, number, min(ratings, key=lambda level: abs(ratings[level] - estimate)))


def games_known_before(pair_number: int) -> int:
    """How many of the first games have ended when a pair is set, if all take equally long."""
    return max(2 * (pair_number + 1) - GAMES_AT_ONCE, 0)


def commanders(name: str) -> list[str]:
    return _choices(name, "commanders")


def _choices(name: str, option: str) -> list[str]:
    options = engine.games[engine.forms[name].game].options
    return [choice.value(2) for each in options if each.name == option for choice in each.choices]
