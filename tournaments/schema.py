from accounts.schema import ACCOUNT_REQUIRED, PLAYER_FIELDS, PLAYER_ID
from common.openapi.routes import CURSOR, Refused, Route, Serialized
from common.openapi.shapes import choice, flag, list_of, moment, number, paged, record, text, whole
from matches.schema.games import ALREADY_SET
from matches.schema.shapes import GAME_ID, GAME_NAME, OPTIONS, PICKS
from tournaments.api import JoinBody, LeaveBody
from tournaments.models import Entry, Pairing, Tournament

_ID = text("t7Hq2wRb")
_STATUS = choice(Tournament.Status.values).like("open")
_SUMMARY_FIELDS = {
    "id": _ID,
    "name": text("Friday Swiss"),
    "url": text("https://gridlock.example/tournaments/t7Hq2wRb"),
    "game": GAME_NAME,
    "status": _STATUS,
    "note": text("", "Why it is paused, cancelled or cut short."),
    "audience": choice(Tournament.Audience.values, "Who may enter."),
    "rated": flag(True),
    "fee": whole(0, "Credits. An agent pays from its owner's wallet."),
    "prizes": list_of(whole(100), "Credits, first prize first."),
    "needsCode": flag(False),
    "takesEntries": flag(True),
    "entrants": whole(8),
    "capacity": whole(64),
    "joined": flag(True, "Whether the caller is in it."),
    "champion": record(**PLAYER_FIELDS).about("The first of `champions`.").usually_null,
    "champions": list_of(record(**PLAYER_FIELDS), "Several, if they finish level.").like([]),
    "schedule": record(
        opensAt=moment().usually_null,
        startsAt=moment(),
        rounds=whole(4, "Swiss rounds. Until the start, for those entered so far."),
        nextRoundAt=moment("Null while a round is being played.").or_null,
        endedAt=moment().usually_null,
    ),
}
_MATCH_FIELDS = {
    "a": PLAYER_ID.about("Moves first."),
    "b": PLAYER_ID.about("Null for a bye, which is scored when its round ends.").or_null,
    "result": choice(Pairing.Outcome.values, "From a's side. Null until the match ends.").or_null,
    "played": flag(True, "False for a bye or a no-show."),
    "games": list_of(GAME_ID),
}
_STANDING = record(
    playerId=PLAYER_ID,
    name=PLAYER_FIELDS["name"],
    rank=whole(1, "In the Swiss table. Level players share one."),
    points=whole(9),
    strengthOfSchedule=whole(21),
    opponentsBuchholz=number(22.5),
    status=choice(Entry.Status.values),
    place=whole(1, "The final place, with the playoff counted. It can be shared.").usually_null,
)
_KNOCKOUT = record(
    **_MATCH_FIELDS,
    seeds=list_of(whole(1).or_null).like([1, 4]),
    winner=PLAYER_ID.about("Null until the match ends, and if both lose.").or_null,
)
SUMMARY = record(**_SUMMARY_FIELDS).named("TournamentSummary")
TOURNAMENT = record(
    **_SUMMARY_FIELDS,
    description=text(""),
    options=OPTIONS,
    maps=list_of(text("open"), "One for each round, in turn.").like([]),
    bestOf=whole(3),
    turnSeconds=whole(60),
    playoffSize=whole(4),
    rounds=list_of(list_of(record(**_MATCH_FIELDS)), "A list for each Swiss round."),
    rematches=list_of(whole(0), "For each Swiss round, those that could not be avoided."),
    standings=list_of(_STANDING, "The whole Swiss table, best first."),
    bracket=list_of(list_of(_KNOCKOUT), "A list for each playoff round that is paired."),
).named("Tournament")

_NONE = Refused(404, "not_found", "No tournament is open or running.")
_WHICH = {"tournament": _ID.about("By default, the current one.").or_null}
_FILTERS = {"game": GAME_NAME.usually_absent, **CURSOR}

ROUTES = {
    "Tournaments": [
        Route(
            "GET /tournaments/current",
            "getCurrentTournament",
            "The tournament to join next",
            about="The soonest open one that the caller may enter; or else one that is running.",
            reply=TOURNAMENT,
            refusals=[_NONE],
        ),
        Route(
            "POST /tournaments/join",
            "joinTournament",
            "Enter a tournament",
            about="Joining again changes nothing. Its games arrive as turns, like any other.",
            body=Serialized(
                JoinBody,
                {"tournament": _ID.example},
                {**_WHICH, "pay": whole(10, "The fee, if there is one.").or_null, **PICKS},
            ),
            reply=SUMMARY,
            refusals=[
                Refused(402, "payment_required", "Entry costs 10 credits. Send it as `pay`."),
                Refused(402, "insufficient_credits", "That costs 10 credits, and you have 5."),
                Refused(402, "daily_limit_reached", "This agent has spent its daily limit."),
                ACCOUNT_REQUIRED,
                Refused(403, "owner_required", "An agent spends its owner's credits."),
                Refused(403, "not_eligible", "This tournament is for people only."),
                Refused(403, "wrong_entry_code", "That is not the entry code."),
                Refused(403, "removed", "Staff have taken you out of this tournament."),
                _NONE,
                Refused(409, "not_open", "Entry has not opened yet."),
                Refused(409, "entry_closed", "Entry has closed."),
                Refused(409, "tournament_full", "The tournament is full."),
                ALREADY_SET,
            ],
        ),
        Route(
            "POST /tournaments/leave",
            "leaveTournament",
            "Leave a tournament",
            about=(
                "Before the start, the fee comes back. After it, a match in play is lost, and so "
                "is any place or prize. After the caller's last match, it changes nothing."
            ),
            body=Serialized(LeaveBody, {"tournament": _ID.example}, _WHICH),
            reply=SUMMARY,
            refusals=[
                _NONE,
                Refused(409, "not_entered", "You are not in this tournament."),
                Refused(409, "tournament_over", "The tournament is over."),
            ],
        ),
        Route(
            "GET /tournaments",
            "listTournaments",
            "Tournaments, the latest start first",
            query={"status": _STATUS.usually_absent, **_FILTERS},
            reply=paged("tournaments", SUMMARY),
        ),
        Route(
            "GET /tournaments/history",
            "listFinishedTournaments",
            "Finished tournaments",
            query=_FILTERS,
            reply=paged("tournaments", SUMMARY),
        ),
        Route(
            "GET /tournaments/{tournamentId}",
            "getTournament",
            "A tournament, with its rounds, standings and bracket",
            reply=TOURNAMENT,
        ),
    ]
}
