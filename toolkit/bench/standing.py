"""All that a bench's folder knows of one entrant: its games, its puzzles and what they cost."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from toolkit.bench.games import Finished, Games
from toolkit.commentary import total_usage
from toolkit.exam import Outcome, Ratings, Score, score_of
from toolkit.shapes import Usage

HOUSE = " (house)"
"""It ends the name of a level that examines, since a level may be an entrant too."""


class Prices(NamedTuple):
    """For a million tokens, in any one currency."""

    input: float
    output: float


@dataclass
class Standing:
    name: str
    games: Games
    """Of its exam."""
    ratings: Ratings
    is_model: bool = False
    prices: Prices | None = None
    usage: Usage | None = None
    """Of every answer that it has given, in puzzles and in games that were cut short too."""
    puzzles: dict[int, bool] = field(default_factory=dict)
    """Whether it solved each that it was asked."""

    @property
    def has_results(self) -> bool:
        return bool(self.games or self.puzzles)

    @property
    def score(self) -> Score | None:
        return score_of(outcomes_of(self.games.in_order), self.ratings) if self.games else None

    @property
    def refusals(self) -> int:
        return sum(game.refusals for game in self.games.in_order)

    @property
    def refusal_rate(self) -> float | None:
        """The share of its answers in the exam that were refused."""
        answers = self.refusals + sum(game.moves for game in self.games.in_order)
        return self.refusals / answers if answers else None

    @property
    def timeouts(self) -> int:
        return sum(game.timeouts for game in self.games.in_order)

    @property
    def tokens(self) -> tuple[int, int]:
        return _tokens_in(self.usage)

    @property
    def cost(self) -> float | None:
        """None if it has used a model, and neither prices nor its answers say at what cost."""
        return self._cost_of(self.usage) if self.usage or self.has_results else 0

    @property
    def cost_per_game(self) -> float | None:
        cost = self._cost_of(self._exam_usage())
        return cost / len(self.games) if cost is not None and self.games else None

    @property
    def tokens_per_game(self) -> float | None:
        return sum(_tokens_in(self._exam_usage())) / len(self.games) if self.games else None

    def _exam_usage(self) -> Usage | None:
        return total_usage(game.usage for game in self.games.in_order)

    def _cost_of(self, usage: Usage | None) -> float | None:
        tokens = _tokens_in(usage)
        if self.prices and any(tokens):
            return (tokens[0] * self.prices.input + tokens[1] * self.prices.output) / 10**6
        if usage and "cost" in usage:
            return usage["cost"]
        is_free = not any(self.prices) if self.prices else not (self.is_model or any(tokens))
        return 0 if is_free else None


def outcomes_of(games: Iterable[Finished]) -> list[Outcome]:
    return [Outcome(level_in(game), game.points) for game in games]


def level_in(game: Finished) -> str:
    return game.opponent.removesuffix(HOUSE)


def _tokens_in(usage: Usage | None) -> tuple[int, int]:
    return (usage.get("inputTokens", 0), usage.get("outputTokens", 0)) if usage else (0, 0)
