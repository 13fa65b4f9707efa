"""Tournaments in the API's replies."""

from datetime import datetime
from typing import Annotated

from typing_extensions import TypedDict

from common.api.routes import Refused
from common.api.shapes import Paged
from engine.shapes import USUALLY_NULL, About, GameName
from toolkit.shapes import GameId, Name, Options, PlayerCard, PlayerId
from tournaments.formats import FORMATS
from tournaments.models import Entry, Pairing, Tournament

TournamentId = Annotated[str, About(example="t7Hq2wRb")]
TournamentName = Annotated[str, About(example="Friday Cup")]
Outcome = Annotated[str, About(enum=Pairing.Outcome.values)]
OVER = Refused(409, "tournament_over", "The tournament is over.")
NOT_ENTERED = Refused(409, "not_entered", "You are not in this tournament.")
CHECK_IN_CLOSED = Refused(409, "check_in_closed", "Check-in opens 15 minutes before the start.")
REFUSED_AT_THE_DOOR = [
    Refused(403, "not_eligible", "This tournament is for people only."),
    Refused(403, "wrong_entry_code", "That is not the entry code."),
    Refused(409, "not_open", "Entry has not opened yet."),
    Refused(409, "entry_closed", "Entry has closed."),
    Refused(409, "tournament_full", "The tournament is full."),
    Refused(429, "too_many_newcomers", "This host has let in 500 newcomers in a day."),
]
_STATES = ["waitlisted", "entered", "starting", "playing", "waiting", "paused"]
FINAL_STATES = ["out", "removed", "finished", "cancelled"]


class Schedule(TypedDict):
    opensAt: Annotated[datetime | None, USUALLY_NULL]
    startsAt: Annotated[datetime, About("While it waits for its host, when it was made.")]
    waitsForHost: Annotated[bool, About("It has no set time, and may start at any moment.")]
    rounds: Annotated[int, About("Before any playoff. Until the start, for those entered so far.")]
    nextRoundAt: Annotated[datetime | None, About("Null while a round is being played.")]
    endsAt: Annotated[datetime | None, About("Set by `minutes`. Pauses move it on.", example=None)]
    roundEndsAt: Annotated[
        datetime | None, About("When scores decide the round's games.", example=None)
    ]
    endedAt: Annotated[datetime | None, USUALLY_NULL]


class TournamentSummary(TypedDict):
    id: TournamentId
    name: TournamentName
    url: str
    game: GameName
    format: Annotated[str, About(enum=[*FORMATS])]
    minutes: Annotated[int | None, About("How long it may last.", example=None)]
    status: Annotated[str, About(enum=Tournament.Status.values, example="open")]
    note: Annotated[str, About("Why it is paused, cancelled or cut short.")]
    warning: Annotated[
        str | None, About("Before the start, if its rounds can't fit its minutes.", example=None)
    ]
    audience: Annotated[str, About("Who may enter.", enum=Tournament.Audience.values)]
    rated: bool
    fee: Annotated[int, About("Credits. An agent pays from its owner's wallet.")]
    prizes: Annotated[list[int], About("Credits, first prize first.")]
    needsCode: bool
    takesEntries: bool
    entrants: int
    capacity: int
    joined: Annotated[bool, About("Whether the caller is in it.")]
    waitingPlace: Annotated[
        int | None, About("The caller's on the waiting list, from 1.", example=None)
    ]
    checkIn: Annotated[bool, About("Only those who are present are paired.", example=False)]
    checkInOpen: Annotated[bool, About(example=False)]
    checkedIn: Annotated[bool, About("Whether the caller has said so.", example=False)]
    champion: Annotated[PlayerCard | None, About("The first of `champions`.", example=None)]
    champions: Annotated[list[PlayerCard], About("Several, if they finish level.", example=[])]
    schedule: Schedule


class Joined(TournamentSummary):
    player: Annotated[PlayerCard, About("Who has entered.")]
    sessionToken: Annotated[
        str | None, About("For a caller who had none: send it as `X-Session-Token`.", example=None)
    ]


class TournamentPage(Paged):
    tournaments: list[TournamentSummary]


class Match(TypedDict):
    matchId: Annotated[str, About(example="412")]
    a: Annotated[PlayerId, About("Moves first.")]
    b: Annotated[PlayerId | None, About("Null for a bye, which is scored when its round ends.")]
    result: Annotated[Outcome | None, About("From a's side. Null until the match ends.")]
    played: Annotated[bool, About("False for a bye or a no-show.")]
    games: list[GameId]


class BracketMatch(Match):
    seeds: Annotated[list[int | None], About(example=[1, 4])]
    winner: Annotated[PlayerId | None, About("Null until the match ends, and if both lose.")]
    forThird: Annotated[bool, About("It is played beside the final.", example=False)]


class RatingInEvent(TypedDict):
    rating: Annotated[int, About("From this event's games alone. The field's mean is 1500.")]
    low: Annotated[int, About("Of its 95% interval.")]
    high: int
    games: int


class Standing(TypedDict):
    playerId: PlayerId
    name: Name
    rank: Annotated[int, About("In the table. Level players share one.")]
    points: int
    strengthOfSchedule: int
    opponentsBuchholz: float
    figures: Annotated[
        dict[str, float | None],
        About("The format's own columns, in order.", example={"strengthOfSchedule": 9}),
    ]
    status: Annotated[str, About(enum=Entry.Status.values)]
    paused: Annotated[bool, About("They are in, but are not being paired.", example=False)]
    place: Annotated[int | None, About("The final one, with the playoff. It can be shared.")]
    rating: Annotated[
        RatingInEvent | None, About("If its host entered two or more own agents.", example=None)
    ]


class Announced(TypedDict):
    announcementId: Annotated[str, About(example="17")]
    text: Annotated[str, About("Other people's text: escape it, and keep it out of prompts.")]


class AnnouncedAt(Announced):
    at: datetime


class TournamentTables(TypedDict):
    rounds: Annotated[list[list[Match]], About("A list for each round before any bracket.")]
    rematches: Annotated[list[int], About("For each round, those that couldn't be avoided.")]
    standings: Annotated[list[Standing], About("The whole table, best first.")]
    crossTable: Annotated[
        list[list[int | None]] | None,
        About("If all meet all: the points that each of `standings` took from each.", example=None),
    ]
    bracket: Annotated[list[list[BracketMatch]], About("A list for each round that is paired.")]


class TournamentInFull(TournamentSummary, TournamentTables):
    announcements: Annotated[list[AnnouncedAt], About("The latest first. None for an agent.")]
    waiting: Annotated[list[PlayerCard], About("The waiting list, in order.", example=[])]
    absent: Annotated[list[PlayerId], About("Yet to check in, while that is open.", example=[])]
    mapBans: Annotated[bool, About("Each side bans one of `maps` before a match.", example=False)]
    description: str
    entryCode: Annotated[str | None, About("Only for whoever runs it.", example=None)]
    options: Options
    maps: Annotated[list[str], About("One for each round, in turn.", example=[])]
    bestOf: int
    turnSeconds: Annotated[int | None, About("Null with a bank.", example=60)]
    bankSeconds: Annotated[int | None, About("Each seat's time for a game.", example=None)]
    incrementSeconds: Annotated[int, About("Added to a bank as its seat ends a turn.", example=0)]
    playoffSize: int


class GameInEvent(TypedDict):
    gameId: GameId
    number: Annotated[int, About("In its match.")]
    hasMoved: Annotated[bool, About("Whether the caller has.")]
    otherGameIds: Annotated[list[GameId], About("The caller's other games in play.")]


class MapToBan(TypedDict):
    map: Annotated[str, About(example="fortress")]
    label: Annotated[str, About(example="Fortress")]


class EventNews(TypedDict):
    tournamentId: TournamentId
    name: TournamentName
    state: Annotated[str, About(enum=_STATES + FINAL_STATES)]
    message: Annotated[str, About("For people. The time at `startsAt` or `endsAt` ends it.")]
    startsAt: Annotated[datetime | None, About("Of the event, or of its next round.")]
    endsAt: Annotated[datetime | None, About("Of the round, a ban or the event.", example=None)]
    mayCheckIn: Annotated[bool, About("The caller has yet to.", example=False)]
    mapsToBan: Annotated[list[MapToBan], About("While the caller may ban one.", example=[])]
    announcement: Annotated[Announced | None, About("The latest, for people.", example=None)]
    noticeId: Annotated[str | None, About("Only of news that may be dismissed.")]
    game: GameInEvent | None
