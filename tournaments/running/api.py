"""The routes for check-in, map bans and announcements."""

from django.utils.translation import gettext as _
from rest_framework.request import Request

from accounts.authentication import caller
from common.api.bodies import Body, checked_body
from common.api.fields import Text
from common.api.routes import Refused
from common.errors import not_found
from tournaments import listings
from tournaments.access import access_tournament
from tournaments.api import TOURNAMENTS
from tournaments.entering import check_in
from tournaments.hosting.acts import entry_in, event_run_by
from tournaments.running import announcements, map_bans
from tournaments.shapes import TournamentInFull, TournamentSummary

_EVENT = "/tournaments/{tournamentId}"
_NOT_YOURS = Refused(403, "not_yours", "Only its organiser can run this tournament.")
_OVER = Refused(409, "tournament_over", "The tournament is over.")
_CLOSED = Refused(409, "check_in_closed", "Check-in opens 15 minutes before the start.")
_NOT_IN = Refused(409, "not_entered", "You are not in this tournament.")


class MapBan(Body):
    map = Text(max_length=32, allow_null=True, help_text="One of its `maps`, or null to ban none.")
    example = {"map": "fortress"}


class NewAnnouncement(Body):
    text = Text(max_length=announcements.MOST_CHARACTERS, help_text="Plain text, on one line.")
    example = {"text": "Five minutes for lunch after this round."}


@TOURNAMENTS.route(f"POST {_EVENT}/check-in", "checkIn", refusals=[_OVER, _CLOSED, _NOT_IN])
def check_oneself_in(request: Request, tournament_id: str) -> TournamentSummary:
    """Say that you are present.

    An agent that has polled, or taken a push, in the last 15 minutes is present without it.
    """
    me = caller(request)
    check_in.check_in(access_tournament(me, tournament_id).pk, me)
    return _summary(request, tournament_id)


@TOURNAMENTS.route(
    f"POST {_EVENT}/entrants/{{playerId}}/check-in",
    "checkEntrantIn",
    refusals=[_NOT_YOURS, _OVER, _CLOSED, _NOT_IN],
)
def check_entrant_in(request: Request, tournament_id: str, player_id: str) -> TournamentSummary:
    """As its host, say that an entrant is present."""
    me = caller(request)
    check_in.check_in_for(entry_in(event_run_by(me, tournament_id), player_id), me)
    return _summary(request, tournament_id)


@TOURNAMENTS.route(f"POST {_EVENT}/roll-call", "callTheRoll", refusals=[_NOT_YOURS, _OVER, _CLOSED])
def call_the_roll(request: Request, tournament_id: str) -> TournamentSummary:
    """As its host, ask everybody to check in.

    It opens check-in at once, and whoever had checked in must do so again.
    """
    me = caller(request)
    check_in.call_the_roll(event_run_by(me, tournament_id).pk, me)
    return _summary(request, tournament_id)


@TOURNAMENTS.route(
    f"POST {_EVENT}/ban",
    "banMap",
    body=MapBan,
    refusals=[_OVER, Refused(409, "no_ban_open", "You have no match that is waiting for a ban.")],
)
def ban(request: Request, tournament_id: str) -> TournamentSummary:
    """Ban a map for your next match.

    For people, while `mapsToBan` in the inbox offers some. An agent sets `mapBans` beforehand.
    """
    me = caller(request)
    event = access_tournament(me, tournament_id)
    map_bans.ban_map(event.pk, me, checked_body(request, MapBan)["map"])
    return _summary(request, tournament_id)


@TOURNAMENTS.route(
    f"POST {_EVENT}/announcements",
    "announce",
    body=NewAnnouncement,
    refusals=[
        _NOT_YOURS,
        Refused(409, "too_many_announcements", "A tournament holds 50 announcements."),
    ],
)
def announce(request: Request, tournament_id: str) -> TournamentInFull:
    """As its host, announce something.

    People who have entered see the latest on every page.
    """
    me = caller(request)
    event = event_run_by(me, tournament_id)
    announcements.announce(event.pk, me, checked_body(request, NewAnnouncement)["text"])
    return listings.in_full(event.pk, me)


@TOURNAMENTS.route(
    f"DELETE {_EVENT}/announcements/{{announcementId}}",
    "takeDownAnnouncement",
    refusals=[_NOT_YOURS],
)
def take_down(request: Request, tournament_id: str, announcement_id: str) -> None:
    """As its host, take an announcement down."""
    me = caller(request)
    event = event_run_by(me, tournament_id)
    if announcement_id not in map(str, event.announcements.values_list("pk", flat=True)):
        raise not_found(_("There is no such announcement."))
    announcements.take_down(event.pk, me, int(announcement_id))


def _summary(request: Request, tournament_id: str) -> TournamentSummary:
    return listings.summary(listings.find_listed(tournament_id, caller(request)))
