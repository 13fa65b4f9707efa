"""The house levels' fixed ratings. They come from the engine, and no match moves them."""

from typing import NamedTuple

import engine
from accounts.models import Player
from accounts.players import bot_label


class Level(NamedTuple):
    name: str
    rating: int

    @property
    def label(self) -> str:
        return bot_label(self.name)


def levels_in(pool: str) -> list[Level]:
    """Weakest first."""
    return [Level(*each) for each in engine.level_ratings(pool).items()]


def nearest_level(pool: str, rating: float) -> Level:
    """Of two as near, the weaker."""
    return min(levels_in(pool), key=lambda level: abs(level.rating - rating))


def fixed_rating(level: Player, pool: str) -> int:
    return engine.level_ratings(pool)[level.bot_level]
