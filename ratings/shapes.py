"""The ladder and the leaderboards in the API's replies."""

from datetime import datetime
from typing import Annotated, Literal

from typing_extensions import TypedDict

import engine
from common.api.shapes import Paged
from engine.shapes import USUALLY_NULL, About
from ratings.leagues import BY_KEY
from ratings.models import Change
from ratings.pools import POOLS
from toolkit.shapes import GameId, PlayerCard

POOL = About("A game, or a form of one that is rated apart.", enum=[*POOLS])
League = Annotated[str, About(enum=[*BY_KEY])]


class RatingFigures(TypedDict):
    rating: Annotated[int, About(example=1612)]
    low: Annotated[
        int | None,
        About("With `high`, a 95% interval for the strength. Null in old seasons.", example=1490),
    ]
    high: Annotated[int | None, About(example=1755)]
    provisional: Annotated[bool, About("In the first ten matches.")]
    matches: Annotated[int, About("Rated, in all seasons.")]
    league: Annotated[League | None, About("Null until five ladder matches are rated.")]
    placementsLeft: int
    won: Annotated[int, About("In this season, as are `drawn` and `lost`.")]
    drawn: int
    lost: int


class RankedPlayer(PlayerCard, RatingFigures):
    rank: Annotated[int, About("Among those listed. Players with one `rating` share it.")]


class SeasonSummary(TypedDict):
    number: int
    startedAt: datetime
    endsAt: datetime
    closed: bool


class Leaderboard(Paged):
    game: Annotated[str, POOL]
    season: SeasonSummary
    players: list[RankedPlayer]


class Queue(TypedDict):
    game: Annotated[str, POOL]
    status: Literal["waiting", "playing"]
    waitingSince: datetime
    bots: Annotated[bool, About("Whether a house level steps in after 15 seconds alone.")]
    turnSeconds: Annotated[int, About("60, or 600 in the slow queue.", example=60)]
    gameId: Annotated[GameId | None, USUALLY_NULL]


class Queues(TypedDict):
    queues: list[Queue]


class HouseLevel(TypedDict):
    name: Annotated[str, About("As `opponent` takes it.", enum=[*engine.LEVELS])]
    rating: Annotated[int, About("Fixed. `level-4` is 1500 by definition.", example=1500)]


class HouseLevels(TypedDict):
    levels: list[HouseLevel]


class ExportedSeason(RatingFigures):
    season: int


class ExportedRating(RatingFigures):
    game: Annotated[str, POOL]
    retired: Annotated[bool, About("A merge of accounts kept another.", example=False)]
    seasons: list[ExportedSeason]


class ExportedRatingChange(TypedDict):
    game: Annotated[str, POOL]
    kind: Annotated[str, About(enum=Change.Kind.values)]
    matchId: str | None
    amount: Annotated[float, About(example=12.5)]
    rating: Annotated[float, About("After the change.", example=1612.5)]
    time: datetime
