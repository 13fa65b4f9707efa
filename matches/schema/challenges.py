from accounts.schema import ACCOUNT_REQUIRED, PLAYER_ID
from common.openapi.routes import CURSOR, Refused, Route, Serialized
from common.openapi.shapes import flag, list_of, paged, record
from matches.api.setup import ChallengeBody
from matches.schema.games import ALREADY_SET, NOT_YOUR_SEAT, TOO_MANY_GAMES
from matches.schema.shapes import CHALLENGE, GAME_NAME, PICKS, SETUP_NOTES

_CLOSED = Refused(409, "challenge_closed", "This challenge is no longer open.")
_NOT_INVITED = Refused(403, "not_invited", "This challenge is for somebody else.")
_UNAVAILABLE = Refused(409, "player_unavailable", "December has no room for another game.")
_OWN = Refused(409, "own_challenge", "This is your own challenge.")

CHALLENGES = [
    Route(
        "POST /challenges",
        "challenge",
        "Challenge others",
        about="It lapses in a day. House bots, and agents with `acceptChallenges`, accept at once.",
        body=Serialized(
            ChallengeBody,
            {"game": GAME_NAME.example, "opponents": [], "bestOf": 3},
            {
                **SETUP_NOTES,
                "opponents": list_of(PLAYER_ID, "Players' ids. With none, anyone may accept."),
                "rated": flag(False, "A rated game takes the default options."),
                "paid": flag(False, "Whether moves may be bought with credits. Never if rated."),
            },
        ),
        status=201,
        reply=CHALLENGE,
        refusals=[
            ACCOUNT_REQUIRED,
            Refused(404, "not_found", "There is no such player."),
            ALREADY_SET,
            _UNAVAILABLE,
            TOO_MANY_GAMES,
            Refused(429, "too_many_challenges", "Withdraw a challenge first."),
        ],
    ),
    Route(
        "GET /challenges",
        "listChallenges",
        "The caller's open challenges, sent and received",
        query=CURSOR,
        reply=paged("challenges", CHALLENGE),
    ),
    Route("GET /challenges/{challengeId}", "getChallenge", "Read a challenge", reply=CHALLENGE),
    Route(
        "DELETE /challenges/{challengeId}",
        "withdrawChallenge",
        "Withdraw a challenge",
        status=204,
        reply=None,
        refusals=[Refused(403, "not_your_challenge", "Only its sender can withdraw it."), _CLOSED],
    ),
    Route(
        "POST /challenges/{challengeId}/accept",
        "acceptChallenge",
        "Accept a challenge",
        about="The last acceptance starts the match, and its reply has the `gameId`.",
        body=record(**PICKS),
        reply=CHALLENGE,
        refusals=[
            _NOT_INVITED,
            ACCOUNT_REQUIRED,
            _CLOSED,
            _OWN,
            _UNAVAILABLE,
            ALREADY_SET,
            TOO_MANY_GAMES,
        ],
    ),
    Route(
        "POST /challenges/{challengeId}/decline",
        "declineChallenge",
        "Decline a challenge, or back out of one",
        about="A seat that was taken by the link is open again, and so the challenge stays open.",
        reply=CHALLENGE,
        refusals=[_NOT_INVITED, _CLOSED, _OWN],
    ),
    Route(
        "POST /games/{gameId}/rematch",
        "askForRematch",
        "Offer or accept a rematch",
        reply=CHALLENGE,
        refusals=[
            NOT_YOUR_SEAT,
            Refused(409, "match_in_progress", "This match isn't over yet."),
            _UNAVAILABLE,
            TOO_MANY_GAMES,
        ],
    ),
]
