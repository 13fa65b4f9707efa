"""Which games a match plays. A round is one deal and one opening, from every seat in turn."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import engine
from engine.digest import digest
from engine.values import Json
from toolkit.duel.openings import USUAL_TURNS

TAKEN_IN_TURN = ("map", "commanders")


class Fixture(NamedTuple):
    """One game to be played."""

    number: int
    game: str
    rules_version: int
    options: Json
    seed: str
    sides: tuple[str, ...]
    """The contestants' keys, by seat."""
    opening: int
    """How many of each seat's first turns are played at random."""
    turn_seconds: float

    def new_game(self) -> engine.Game:
        players = len(self.sides)
        return engine.new_game(self.game, players, self.seed, self.rules_version, **self.options)


@dataclass(frozen=True)
class Schedule:
    game: str
    seed: str
    sides: Sequence[str] = ("A", "B")
    """The contestants' keys, as they sit in a round's first game."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """One that comes from players' profiles is listed by side, and goes with its side."""
    opening: int | None = None
    turn_seconds: float = 60

    @property
    def round_size(self) -> int:
        """Copies of one contestant have no seats to swap, so each game is a round of its own."""
        return len(self.sides) if len(set(self.sides)) > 1 else 1

    def fixtures(self, games: int) -> Iterator[Fixture]:
        return map(self.fixture, range(1, games + 1))

    def fixture(self, number: int) -> Fixture:
        """Numbers start at 1. Bad options raise ValueError."""
        round_number, shift = divmod(number - 1, self.round_size)
        seed = digest(self.seed, round_number).hex()[:32]
        game = engine.new_game(self.game, len(self.sides), seed, **self.options)
        options = dict(game.setup.options)
        for option in game.rules.options:
            if option.source == "profile":
                options[option.name] = _shifted(options[option.name], shift)
        options |= self._variation(game, round_number)
        opening = USUAL_TURNS.get(self.game, 1) if self.opening is None else self.opening
        sides = tuple(_shifted(self.sides, shift))
        return Fixture(
            number, self.game, game.rules_version, options, seed, sides, opening, self.turn_seconds
        )

    def _variation(self, game: engine.Game, round_number: int) -> Json:
        """Every choice changes each round, and in the end every combination comes up once.

        These stay with their seats, so that each side has each commander in a round.
        """
        players, period = len(self.sides), 1
        variation: Json = {}
        for option in game.rules.options:
            if option.name not in TAKEN_IN_TURN or option.name in self.options:
                continue
            count, values = len(option.choices), []
            for seat in range(players if option.source == "profile" else 1):
                # It slips a step whenever it would repeat itself along with the earlier choices.
                slips = round_number // math.lcm(period, count) % math.gcd(period, count)
                index = round_number + slips + seat
                values.append(option.choices[index % count].value(players))
                period *= count
            variation[option.name] = values if option.source == "profile" else values[0]
        return variation


def _shifted(by_side: Sequence[Any], shift: int) -> list[Any]:
    return [by_side[seat - shift] for seat in range(len(by_side))]
