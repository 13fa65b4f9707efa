"""What a bench plays: each entrant's exam, and with `--round-robin` each meeting of two."""

from abc import ABC, abstractmethod
from collections.abc import Container, Sequence

import engine
from engine.digest import digest
from toolkit.bench.entrants import Entrant
from toolkit.bench.folder import Folder
from toolkit.bench.games import Games
from toolkit.bench.standing import HOUSE, level_in, outcomes_of
from toolkit.duel.contestant import BotContestant
from toolkit.duel.fixtures import Fixture, Schedule
from toolkit.exam import Pair, games_known_before, next_pair


class Match(ABC):
    def __init__(self, entrants: Sequence[Entrant], games: Games, length: int) -> None:
        self.names = [entrant.name for entrant in entrants]
        self.contestants = {entrant.name: entrant.contestant for entrant in entrants}
        self.games = games
        self.length = length
        self.failure: str | None = None
        """Why it plays no more in this run."""

    @property
    def title(self) -> str:
        return " v ".join(self.names)

    @property
    def unplayed(self) -> list[int]:
        return [n for n in range(1, self.length + 1) if n not in self.games.by_number]

    def next_number(self, in_play: Container[int]) -> int | None:
        """None if no game can begin now."""
        number = next((number for number in self.unplayed if number not in in_play), None)
        return number if number and not self.failure and self._is_due(number) else None

    @abstractmethod
    def fixture(self, number: int) -> Fixture: ...

    @abstractmethod
    def _is_due(self, number: int) -> bool: ...


class Exam(Match):
    """A pair's level rests on a fixed set of earlier games, so timing can't change an exam."""

    def __init__(self, folder: Folder, entrant: Entrant, length: int) -> None:
        super().__init__([entrant], folder.standings[entrant.name].games, length)
        self.contestants |= {level + HOUSE: BotContestant(level) for level in engine.LEVELS}
        self._folder = folder
        self._entrant = entrant

    def fixture(self, number: int) -> Fixture:
        terms, (pair_number, seat) = self._folder.terms, divmod(number - 1, 2)
        pair = self._pair(pair_number)
        sides = (self._entrant.name, pair.level + HOUSE)
        return Fixture(
            number=number,
            game=pair.game,
            rules_version=terms.rules_version,
            options=pair.options(seat, self._entrant.commander),
            seed=digest(terms.seed, "exam", number).hex()[:32],
            sides=sides[::-1] if seat else sides,
            opening=0,
            turn_seconds=terms.turn_seconds,
        )

    def _is_due(self, number: int) -> bool:
        return self.unplayed[0] > games_known_before((number - 1) // 2)

    def _pair(self, number: int) -> Pair:
        name, played = self._folder.terms.game, self.games.by_number
        if twin := played.get(2 * number + 1) or played.get(2 * number + 2):
            return Pair(name, number, level_in(twin))
        known = [played[earlier + 1] for earlier in range(games_known_before(number))]
        return next_pair(name, number, outcomes_of(known), self._folder.ratings)


class Meeting(Match):
    """A duel of two entrants. It waits for their exams, which have first call on time and money."""

    def __init__(
        self, folder: Folder, entrants: Sequence[Entrant], length: int, exams: Sequence[Exam]
    ) -> None:
        entrants = sorted(entrants, key=lambda entrant: entrant.name)
        super().__init__(entrants, folder.meeting(entrants[0].name, entrants[1].name), length)
        terms, form = folder.terms, engine.forms[folder.terms.game]
        self._schedule = Schedule(
            form.game, terms.seed, self.names, form.options, turn_seconds=terms.turn_seconds
        )
        self._commanders = {entrant.name: entrant.commander for entrant in entrants}
        self._exams = [exam for exam in exams if exam.names[0] in self.names]

    def fixture(self, number: int) -> Fixture:
        fixture = self._schedule.fixture(number)
        if lent := fixture.options.get("commanders"):
            fixture.options["commanders"] = [
                self._commanders[side] or lent[seat] for seat, side in enumerate(fixture.sides)
            ]
        return fixture

    def _is_due(self, number: int) -> bool:
        return not any(exam.unplayed for exam in self._exams)
