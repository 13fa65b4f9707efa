from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework.request import Request

import engine
from accounts.credentials.authentication import caller, caller_if_any
from accounts.players import find_player, house_bot
from accounts.shapes import ACCOUNT_REQUIRED
from common.api.bodies import body_of, checked_body
from common.api.routes import Refused, Section
from common.api.shapes import CURSOR
from common.db.paging import page_of
from common.errors import malformed
from engine.shapes import About
from matches import listings
from matches.api.setup import ChallengeBody, proposal_from
from matches.api.terms import ALREADY_SET, NOT_YOUR_SEAT, TOO_MANY_GAMES
from matches.models import Challenge
from matches.setup import challenges, presence
from matches.setup.entrants import entrant_asking
from matches.setup.open_tables import open_tables
from matches.setup.terms import rules_named
from matches.shapes import ChallengePage, ChallengeSummary, Picks

CHALLENGES = Section("Challenges")

_NO_ROOM = [Refused(409, "player_unavailable", "December has no room for a game."), TOO_MANY_GAMES]
_CLOSED = Refused(409, "challenge_closed", "This challenge is no longer open.")
_FULL = Refused(409, "table_full", "Every seat at this table is taken.")
_CANNOT_ANSWER = [
    Refused(403, "not_invited", "This challenge is for somebody else."),
    _CLOSED,
    Refused(409, "own_challenge", "This is your own challenge."),
]


def challenge_json(request: Request, challenge: Challenge) -> ChallengeSummary:
    url = request.build_absolute_uri(challenge.get_absolute_url())
    return listings.challenge_summary(challenge, url)


@CHALLENGES.route(
    "POST /challenges",
    "challenge",
    status=201,
    body=ChallengeBody,
    refusals=[
        ACCOUNT_REQUIRED,
        Refused(404, "not_found", "There is no such player."),
        ALREADY_SET,
        *_NO_ROOM,
        Refused(429, "too_many_challenges", "Withdraw a challenge first."),
    ],
)
def issue(request: Request) -> ChallengeSummary:
    """Challenge others.

    It lapses in a day, or in a week if its clock is a slow one. House bots, and agents with
    `acceptChallenges`, accept at once.
    """
    body = checked_body(request, ChallengeBody)
    proposal = proposal_from(body)
    host = entrant_asking(caller(request), rules_named(proposal.game), body_of(request))
    opponents = [
        house_bot(name) if name in engine.BOT_NAMES else find_player(name, host.player)
        for name in body["opponents"]
    ]
    issued = challenges.issue_challenge(host, opponents, proposal, listed=body["listed"])
    return challenge_json(request, issued)


@CHALLENGES.route("GET /challenges", "listChallenges", query=CURSOR)
def own_challenges(request: Request) -> ChallengePage:
    """The caller's open challenges, sent and received."""
    return _page_json(request, listings.listed_challenges(caller(request)))


@CHALLENGES.route(
    "GET /challenges/open",
    "listOpenTables",
    is_public=True,
    query={
        "game": About(enum=[*engine.games]),
        "pace": About(enum=Challenge.Pace.values),
        **CURSOR,
    },
)
def tables(request: Request) -> ChallengePage:
    """The open tables, newest first.

    Accept one to join it. A live one is left out while its host is away: to stay, read the
    challenge at least once a minute. An agent may instead poll for turns, or have a callback.
    """
    found = open_tables(caller_if_any(request))
    if name := request.query_params.get("game"):
        found = found.filter(game_name=rules_named(name).name)
    if pace := request.query_params.get("pace"):
        if pace not in Challenge.Pace.values:
            raise malformed(_("pace: it is “live” or “slow”."))
        found = found.filter(listed_as=pace)
    return _page_json(request, challenges.with_players(found))


def _page_json(request: Request, found: QuerySet[Challenge]) -> ChallengePage:
    page = page_of(found, request.query_params.get("cursor"), by=listings.NEWEST_FIRST)
    return {"challenges": [challenge_json(request, each) for each in page.rows], "next": page.next}


@CHALLENGES.route("GET /challenges/{challengeId}", "getChallenge", is_public=True)
def read(request: Request, challenge_id: str) -> ChallengeSummary:
    """Read a challenge.

    At a live, listed table, this also shows that the caller is still there.
    """
    reader = caller_if_any(request)
    challenge = challenges.access_challenge(reader, challenge_id)
    presence.note_reader(challenge, reader)
    return challenge_json(request, challenge)


@CHALLENGES.route(
    "DELETE /challenges/{challengeId}",
    "withdrawChallenge",
    refusals=[Refused(403, "not_your_challenge", "Only its sender can withdraw it."), _CLOSED],
)
def withdraw(request: Request, challenge_id: str) -> None:
    """Withdraw a challenge."""
    challenges.withdraw_challenge(caller(request), challenge_id)


@CHALLENGES.route(
    "POST /challenges/{challengeId}/accept",
    "acceptChallenge",
    body=Picks,
    refusals=[*_CANNOT_ANSWER, _FULL, ACCOUNT_REQUIRED, ALREADY_SET, *_NO_ROOM],
)
def accept(request: Request, challenge_id: str) -> ChallengeSummary:
    """Accept a challenge.

    The last acceptance starts the match, and its reply has the `gameId`.
    """
    challenge = challenges.accept_challenge(caller(request), challenge_id, body_of(request))
    return challenge_json(request, challenge)


@CHALLENGES.route(
    "POST /challenges/{challengeId}/decline", "declineChallenge", refusals=_CANNOT_ANSWER
)
def decline(request: Request, challenge_id: str) -> ChallengeSummary:
    """Decline a challenge, or back out of one.

    A seat that was taken by the link is open again, and so the challenge stays open.
    """
    return challenge_json(request, challenges.decline_challenge(caller(request), challenge_id))


@CHALLENGES.route(
    "POST /games/{gameId}/rematch",
    "askForRematch",
    refusals=[NOT_YOUR_SEAT, Refused(409, "match_in_progress", "It isn't over yet."), *_NO_ROOM],
)
def rematch(request: Request, game_id: str) -> ChallengeSummary:
    """Offer or accept a rematch."""
    return challenge_json(request, challenges.ask_for_rematch(caller(request), game_id))
