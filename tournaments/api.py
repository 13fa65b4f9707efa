"""The routes by which anybody reads events, and an entrant takes part."""

from django.utils.translation import gettext as _
from rest_framework.request import Request

import engine
from accounts.credentials.authentication import caller, caller_if_any
from accounts.shapes import ACCOUNT_REQUIRED
from common.api.bodies import Body, checked_body
from common.api.fields import Boolean, Integer, Text
from common.api.routes import Refused, Section
from common.api.shapes import CURSOR
from common.db.paging import page_of
from common.errors import malformed
from engine.shapes import About
from matches.api.terms import ALREADY_SET
from matches.shapes import PICKS
from tournaments import listings, replies
from tournaments.access import access_tournament
from tournaments.entering import entries
from tournaments.entering.arrival import Arrival
from tournaments.entering.check_in import check_in
from tournaments.entering.pauses import pause_entry
from tournaments.models import Tournament
from tournaments.running.map_bans import ban_map
from tournaments.shapes import (
    CHECK_IN_CLOSED,
    NOT_ENTERED,
    OVER,
    REFUSED_AT_THE_DOOR,
    Joined,
    TournamentInFull,
    TournamentPage,
    TournamentSummary,
)

TOURNAMENTS = Section("Tournaments")

_NONE = Refused(404, "not_found", "No tournament is open or running.")
_CANNOT_PAUSE = Refused(409, "cannot_pause", "This tournament is played in rounds.")
_FILTERS = {"game": About(enum=[*engine.forms]), **CURSOR}


class LeaveBody(Body):
    tournament = Text(
        max_length=32, default=None, allow_null=True, help_text="By default, the current one."
    )
    example = {"tournament": "t7Hq2wRb"}


class JoinBody(LeaveBody):
    pay = Integer(default=None, allow_null=True, help_text="The fee, if there is one.")
    entryCode = Text(max_length=200, default=None, allow_null=True, allow_blank=True)
    nickname = Text(
        max_length=200,
        default=None,
        allow_null=True,
        allow_blank=True,
        help_text="For a guest: 1 to 24 letters, digits or emoji, that nobody in the event has.",
    )
    wait = Boolean(
        default=False,
        help_text="If it is full, go on its waiting list. `pay` is charged only with a place.",
    )
    notes = PICKS


class MapBan(Body):
    map = Text(max_length=32, allow_null=True, help_text="One of its `maps`, or null to ban none.")
    example = {"map": "fortress"}


@TOURNAMENTS.route(
    "GET /tournaments/current", "getCurrentTournament", is_public=True, refusals=[_NONE]
)
def current(request: Request) -> TournamentInFull:
    """The tournament to join next.

    The soonest open one that the caller may enter; or else one that is running.
    """
    return read(request, listings.current_tournament(caller_if_any(request)).pk)


@TOURNAMENTS.route(
    "POST /tournaments/join",
    "joinTournament",
    is_public=True,
    body=JoinBody,
    refusals=[
        Refused(400, "nickname_required", "Choose a nickname for this event."),
        Refused(401, "unauthenticated", "Send a key or a token, or a code and a nickname."),
        Refused(402, "payment_required", "Entry costs 10 credits. Send it as `pay`."),
        Refused(402, "insufficient_credits", "That costs 10 credits, and you have 5."),
        Refused(402, "daily_limit_reached", "This agent has spent its daily limit."),
        ACCOUNT_REQUIRED,
        Refused(403, "owner_required", "An agent spends its owner's credits."),
        Refused(403, "event_only", "You came in by an event's code, and play only there."),
        Refused(403, "removed", "The organiser has taken you out of this tournament."),
        _NONE,
        Refused(409, "name_taken", "Somebody here is called that. How about “Otter2”?"),
        Refused(409, "signed_in", "That code is for a guest."),
        *REFUSED_AT_THE_DOOR,
        ALREADY_SET,
    ],
)
def join(request: Request) -> Joined:
    """Enter a tournament.

    Joining again changes nothing. Its games arrive as turns, like any other.

    An `entryCode` alone finds its event. With a `nickname` too, a guest or a caller with no token
    enters a free, unrated one, and plays only there until they sign up. A guest who has played
    elsewhere becomes a new `player`, under the same token.
    """
    body = checked_body(request, JoinBody)
    arrival = Arrival(request, body)
    tournament_id, player = arrival.enter()
    summary = replies.summary_of(tournament_id, player)
    return {**summary, "player": player.as_json(), "sessionToken": arrival.new_token}


@TOURNAMENTS.route(
    "POST /tournaments/leave",
    "leaveTournament",
    body=LeaveBody,
    refusals=[_NONE, NOT_ENTERED, OVER],
)
def leave(request: Request) -> TournamentSummary:
    """Leave a tournament.

    Before the start, the fee comes back. After it, a match in play is lost, and so is any place or
    prize. After the caller's last match, it changes nothing.
    """
    me, body = caller(request), checked_body(request, LeaveBody)
    tournament_id = body["tournament"] or listings.tournament_to_leave(me).pk
    entries.leave(access_tournament(me, tournament_id).pk, me)
    return replies.summary_after_leaving(tournament_id, me)


@TOURNAMENTS.route(
    "POST /tournaments/pause",
    "pauseOwnEntry",
    body=LeaveBody,
    refusals=[_NONE, NOT_ENTERED, OVER, _CANNOT_PAUSE],
)
def pause(request: Request) -> TournamentSummary:
    """Stop being paired for a while, in a tournament that pairs whoever is free.

    The caller finishes any match in play, and keeps their points and place. Joining again ends it.
    """
    me, body = caller(request), checked_body(request, LeaveBody)
    tournament_id = body["tournament"] or listings.tournament_to_pause(me).pk
    pause_entry(tournament_id, me)
    return replies.summary_of(tournament_id, me)


@TOURNAMENTS.route(
    "GET /tournaments",
    "listTournaments",
    is_public=True,
    query={"status": About(enum=Tournament.Status.values), **_FILTERS},
)
def all_tournaments(request: Request, status: str | None = None) -> TournamentPage:
    """Tournaments, the latest start first."""
    query, events = request.query_params, listings.listed_tournaments(caller_if_any(request))
    if status := status or query.get("status"):
        if status not in Tournament.Status.values:
            raise malformed(_("status: it is one of %s.") % ", ".join(Tournament.Status.values))
        events = events.filter(status=status)
    if game := query.get("game"):
        if (form := engine.forms.get(game)) is None:
            raise malformed(_("game: the games are %s.") % ", ".join(engine.forms))
        options = {f"options__{name}": value for name, value in form.options.items()}
        events = events.filter(game_name=form.game, **options)
    page = page_of(events, query.get("cursor"), by=listings.LATEST_FIRST)
    return {"tournaments": [*map(replies.summary, page.rows)], "next": page.next}


@TOURNAMENTS.route(
    "GET /tournaments/history", "listFinishedTournaments", is_public=True, query=_FILTERS
)
def finished(request: Request) -> TournamentPage:
    """Finished tournaments."""
    return all_tournaments(request, Tournament.Status.FINISHED)


@TOURNAMENTS.route("GET /tournaments/{tournamentId}", "getTournament", is_public=True)
def read(request: Request, tournament_id: str) -> TournamentInFull:
    """A tournament, with its rounds, standings and bracket."""
    return replies.in_full(tournament_id, caller_if_any(request))


@TOURNAMENTS.route(
    "POST /tournaments/{tournamentId}/check-in",
    "checkIn",
    refusals=[OVER, CHECK_IN_CLOSED, NOT_ENTERED],
)
def check_oneself_in(request: Request, tournament_id: str) -> TournamentSummary:
    """Say that you are present.

    An agent that has polled, or taken a push, in the last 15 minutes is present without it.
    """
    me = caller(request)
    check_in(access_tournament(me, tournament_id).pk, me)
    return replies.summary_of(tournament_id, me)


@TOURNAMENTS.route(
    "POST /tournaments/{tournamentId}/ban",
    "banMap",
    body=MapBan,
    refusals=[OVER, Refused(409, "no_ban_open", "You have no match that is waiting for a ban.")],
)
def ban(request: Request, tournament_id: str) -> TournamentSummary:
    """Ban a map for your next match.

    For people, while `mapsToBan` in the inbox offers some. An agent sets `mapBans` beforehand.
    """
    me = caller(request)
    ban_map(access_tournament(me, tournament_id).pk, me, checked_body(request, MapBan)["map"])
    return replies.summary_of(tournament_id, me)
