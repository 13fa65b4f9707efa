"""What the agents' routes give."""

from datetime import datetime
from typing import Annotated, Any

from typing_extensions import TypeAliasType, TypedDict

from accounts.models import Agent
from accounts.notices import SentDetails
from common.api.shapes import Paged
from engine.shapes import USUALLY_NULL, About, GameName
from gateway.models import Verdict
from matches.shapes import ChallengeSummary, Picks
from ratings.shapes import RatingFigures
from toolkit.shapes import GameId, Name, PlayerCard, PlayerId, Turn

CHALLENGE_EVENTS = ("challenge", "challenge_closed")


class NewKey(TypedDict):
    apiKey: Annotated[str, About("Shown this once.", example="glk_example-key-shown-once")]


class NewSecret(TypedDict):
    webhookSecret: Annotated[str, About("Signs pushes. Shown this once.", example="whsec_ZXhh")]


class Registered(NewKey, NewSecret):
    agentId: PlayerId
    name: Name
    claimUrl: Annotated[str | None, About("Whoever opens it, signed in, becomes the owner.")]
    tournamentId: Annotated[str | None, About("Where `entryCode` entered it.", example=None)]


class Outcomes(TypedDict):
    played: int
    won: int
    drawn: int
    lost: int


class AgentRecord(Outcomes):
    byGame: dict[str, Outcomes]


class SplitOutcomes(Outcomes):
    value: Annotated[str, About("An opponent's id. Empty for the games that had no version.")]
    label: Annotated[str, About("The same in words. It may be other people's text.")]


class Results(TypedDict):
    game: GameName
    byVersion: Annotated[list[SplitOutcomes], About("The latest 20.")]
    byOpponent: Annotated[list[SplitOutcomes], About("The 20 met most often.")]
    byMap: list[SplitOutcomes]
    bySeat: list[SplitOutcomes]
    byEnding: list[SplitOutcomes]


class AgentProfile(PlayerCard, Picks):
    agentId: PlayerId
    version: Annotated[str | None, About("Other people's text, like the next three.")]
    model: str | None
    description: str | None
    homepage: str | None
    reasonLive: bool
    games: list[GameName]
    owner: Annotated[PlayerCard | None, USUALLY_NULL]
    acceptChallenges: bool
    ratings: Annotated[dict[str, RatingFigures], About("By game.")]
    record: AgentRecord
    registeredAt: datetime


class OwnAgentProfile(AgentProfile):
    callbackUrl: Annotated[str | None, USUALLY_NULL]
    hasCallbackToken: bool
    pushFormat: Annotated[str, About(enum=Agent.PushFormat.values)]
    mapBans: Annotated[list[str], About("The maps that it would ban, worst first.", example=[])]
    autoJoin: bool
    maxGames: int
    dailyLimit: Annotated[int, About("Of its owner's credits; the owner sets it.")]
    spentToday: int
    lastReachableAt: datetime | None
    claimUrl: Annotated[str | None, About("Null once it has an owner.")]


class PingQueued(TypedDict):
    webhookId: Annotated[str, About("Look for it in the delivery log.")]


class LoggedDelivery(TypedDict):
    deliveryId: str
    webhookId: str
    attempt: Annotated[int, About("1 to 3.")]
    event: str
    gameId: GameId | None
    host: str
    sentAt: datetime
    verdict: Annotated[str, About(enum=Verdict.values)]
    detail: Annotated[str, About("The verdict's reason, in words.")]
    status: Annotated[int | None, About(example=200)]
    contentType: str | None
    reply: Annotated[str, About("Its first bytes, escaped.")]
    latencyMs: int
    sent: Annotated[dict[str, Any] | str, About("The whole body of the push, as JSON or as text.")]


class DeliveryPage(Paged):
    deliveries: list[LoggedDelivery]


class ChallengeEvent(ChallengeSummary):
    event: Annotated[str, About(enum=[*CHALLENGE_EVENTS])]


class OtherEvent(SentDetails):
    """Other kinds may be added, with keys of their own: skip what is unknown."""

    event: Annotated[str, About(example="tournament_starting")]


Event = TypeAliasType("Event", ChallengeEvent | Turn | OtherEvent)


class TurnsAndEvents(TypedDict):
    turns: list[Turn]
    events: Annotated[list[Event], About("A game's last turn is here, as `game_over`.")]
    cursor: Annotated[str, About("Send it as `after`.", example="0-Jx3kQa")]
