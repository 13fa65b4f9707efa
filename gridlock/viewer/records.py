"""What a file must hold to be a replay. Whatever an older or a shorter one lacks is filled in."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, field_validator, model_validator

import engine
from toolkit.commentary import commentary_in
from toolkit.duel.table import Seat

Count = Annotated[int, Field(ge=0, lt=10**9)]
Colour = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]
MOST_ACTIONS = 10_000


class Player(BaseModel):
    seat: Count
    playerId: str
    name: Annotated[str, Field(max_length=200)]
    kind: str
    colours: Annotated[list[Colour], Field(min_length=2, max_length=2)]
    rating: int | None = None
    provisional: bool = False
    version: str | None = None


class Action(BaseModel):
    seat: Count
    move: dict[str, Any] | None = None
    timeout: bool = False
    resign: bool = False
    opening: bool = False
    reasoning: str | None = None
    usage: dict[str, int | float] | None = None
    seconds: Annotated[float, Field(allow_inf_nan=False)] | None = None
    clock: Annotated[float, Field(ge=0, allow_inf_nan=False)] | None = None
    refusals: Count = 0

    @field_validator("reasoning", "usage", mode="before")
    @classmethod
    def _as_a_referee_keeps_it(cls, value: object, field: Any) -> object:
        return getattr(commentary_in({field.field_name: value}), field.field_name)


class Ending(BaseModel):
    type: str
    seat: Count | None = None
    cause: str
    by: str | None = None
    actionCount: Count


class DrawStep(BaseModel):
    type: str
    seat: Literal[0, 1]
    actionCount: Count


class Result(BaseModel):
    ranks: list[int]
    scores: list[int]
    reason: str


class Series(BaseModel):
    bestOf: Count
    score: list[Count]
    games: list[str]


class Record(BaseModel):
    gameId: Annotated[str, Field(max_length=100)] = "saved"
    game: str
    rulesVersion: int
    players: Literal[2, 3, 4]
    seats: list[Player] = []
    options: dict[str, Any]
    seed: str
    turnSeconds: Count | Annotated[float, Field(allow_inf_nan=False)] | None = None
    bankSeconds: Count | None = None
    incrementSeconds: Count = 0
    prices: dict[str, Count] | None = None
    seriesBefore: Series | None = None
    actions: Annotated[list[Action], Field(max_length=MOST_ACTIONS)]
    endings: list[Ending] = []
    drawOffers: Annotated[list[DrawStep], Field(max_length=MOST_ACTIONS)] = []
    result: Result
    rated: bool = False
    practice: bool = False

    @model_validator(mode="after")
    def _make_whole(self) -> Self:
        if self.game not in engine.games:
            raise ValueError(f"this release has no game called {self.game!r:.40}")
        numbers = range(self.players)
        unnamed = (Seat(number, f"Seat {number}", "agent").as_json() for number in numbers)
        self.seats = self.seats or [Player.model_validate(seat) for seat in unnamed]
        if "endings" not in self.model_fields_set:
            self.endings = self._implied_endings()
        named = {each.seat for each in self.actions} | {each.seat for each in self.endings}
        counts = {len(self.result.ranks), len(self.result.scores), self.players}
        is_seated = [player.seat for player in self.seats] == [*numbers]
        if not (is_seated and len(counts) == 1 and named <= {*numbers, None}):
            raise ValueError("its seats don't match its number of players")
        return self

    def clocks_after(self, count: int) -> list[float | None]:
        """A house bot has no bank."""
        latest = {action.seat: action.clock for action in self.actions[:count]}
        return [
            None if player.kind == "bot" else latest.get(player.seat, self.bankSeconds)
            for player in self.seats
        ]

    def _implied_endings(self) -> list[Ending]:
        """The first release logged a forfeit as a resignation, and only the result tells."""
        last = len(self.actions) if self.result.reason == "forfeit" else None
        return [
            Ending(
                type="resign",
                seat=action.seat,
                cause="unrecorded" if count == last else "resigned",
                actionCount=count,
            )
            for count, action in enumerate(self.actions, 1)
            if action.resign
        ]
