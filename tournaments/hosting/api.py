"""The routes by which a host makes an event and runs it."""

from datetime import datetime
from typing import Annotated

from django.utils.translation import gettext as _
from rest_framework.request import Request
from typing_extensions import TypedDict

from accounts.credentials.authentication import caller
from accounts.shapes import ACCOUNT_REQUIRED
from common.api.bodies import checked_body
from common.api.routes import Refused, Terms
from common.errors import not_found
from engine.shapes import About
from tournaments import replies
from tournaments.api import TOURNAMENTS
from tournaments.entering import check_in, codes
from tournaments.hosting import acts, bodies, returns
from tournaments.hosting.events import host_event
from tournaments.models import Entry, Tournament
from tournaments.running import announcements, controls
from tournaments.running.corrections import correct_result
from tournaments.shapes import (
    CHECK_IN_CLOSED,
    NOT_ENTERED,
    OVER,
    TournamentId,
    TournamentInFull,
    TournamentSummary,
)

_NOT_YOURS = Refused(403, "not_yours", "Only its organiser can run this tournament.")
_PAUSED = Refused(409, "paused", "The tournament is paused. Resume it first.")
_EVENT = "POST /tournaments/{tournamentId}"
_ENTRANT = _EVENT + "/entrants/{playerId}"


def _refusing(*refusals: Refused) -> Terms:
    return {"refusals": [_NOT_YOURS, OVER, *refusals]}


class TournamentMade(TypedDict):
    id: TournamentId
    url: str
    entryCode: Annotated[str, About("People type it at `/join`.", example="K7MQ4X")]


class LetBack(TypedDict):
    status: Annotated[str, About("Of their entry.", enum=Entry.Status.values)]
    code: Annotated[str | None, About("For a guest to use once, as an `entryCode`.")]
    url: Annotated[str | None, About("A page that takes that code.")]
    expiresAt: datetime | None


@TOURNAMENTS.route(
    "POST /tournaments",
    "createTournament",
    status=201,
    body=bodies.NewTournament,
    refusals=[
        Refused(400, "impossible_plan", "One match takes about 20 minutes, and you have 10."),
        ACCOUNT_REQUIRED,
        Refused(409, "too_many_tournaments", "You have 5 events open."),
    ],
)
def create(request: Request) -> TournamentMade:
    """Host a tournament.

    For any person's account. It is free and unrated, and entered by its code.
    """
    body = checked_body(request, bodies.NewTournament)
    event = host_event(caller(request), **{k: v for k, v in body.items() if v is not None})
    return _made(request, event)


@TOURNAMENTS.route(
    f"{_EVENT}/start",
    "startTournament",
    body=bodies.TournamentStart,
    like=_refusing(
        _PAUSED,
        Refused(409, "too_few_entrants", "It takes two entrants to start."),
        Refused(409, "round_in_play", "The round before it is still being played."),
    ),
)
def start(request: Request, tournament_id: str) -> TournamentSummary:
    """Start it, or end a break."""
    event = _own(request, tournament_id)
    number = checked_body(request, bodies.TournamentStart)["round"] or event.rounds_paired + 1
    controls.start_round_now(event.pk, caller(request), number)
    return _summary(request, event)


@TOURNAMENTS.route(f"{_EVENT}/pause", "pauseTournament", body=bodies.Reasoned, like=_refusing())
def pause(request: Request, tournament_id: str) -> TournamentSummary:
    """Pause it.

    Matches in play go on, and count. No other starts.
    """
    event = _own(request, tournament_id)
    controls.pause(event.pk, caller(request), _reason(request))
    return _summary(request, event)


@TOURNAMENTS.route(f"{_EVENT}/resume", "resumeTournament", like=_refusing())
def resume(request: Request, tournament_id: str) -> TournamentSummary:
    """Resume it."""
    event = _own(request, tournament_id)
    controls.resume(event.pk, caller(request))
    return _summary(request, event)


@TOURNAMENTS.route(
    f"{_EVENT}/finish",
    "finishTournament",
    like=_refusing(_PAUSED, Refused(409, "not_started", "No round has begun.")),
)
def finish(request: Request, tournament_id: str) -> TournamentSummary:
    """Finish it after this round.

    In a break, or in a format with no rounds, it ends at once. Places go by what was played.
    """
    event = _own(request, tournament_id)
    acts.finish_after_this_round(event.pk, caller(request))
    return _summary(request, event)


@TOURNAMENTS.route(f"{_EVENT}/cancel", "cancelTournament", body=bodies.Reasoned, like=_refusing())
def cancel(request: Request, tournament_id: str) -> TournamentSummary:
    """Cancel it.

    Games in play are aborted, and nobody is placed.
    """
    event = _own(request, tournament_id)
    controls.cancel(event.pk, caller(request), _reason(request))
    return _summary(request, event)


@TOURNAMENTS.route(f"{_EVENT}/code", "changeEntryCode", like=_refusing())
def change_code(request: Request, tournament_id: str) -> TournamentMade:
    """Replace its entry code.

    Those who are in stay in.
    """
    acts.change_code(_own(request, tournament_id).pk, caller(request))
    return _made(request, _own(request, tournament_id))


@TOURNAMENTS.route(
    f"{_ENTRANT}/let-back",
    "letEntrantBack",
    like=_refusing(
        Refused(409, "already_in", "December is in."),
        Refused(409, "left_by_choice", "December chose to leave, and can join again."),
        Refused(409, "entry_closed", "There is no round left to come back for."),
    ),
)
def let_back(request: Request, tournament_id: str, player_id: str) -> LetBack:
    """Let an entrant back in.

    One who is out is paired again. A guest also gets a code, good for ten minutes, that makes any
    device theirs and signs out the others.
    """
    entry = acts.entry_in(_own(request, tournament_id), player_id)
    code = returns.live_code(returns.let_back(entry, caller(request)))
    return {
        "status": entry.status,
        "code": code or None,
        "url": codes.url_with_code(code) if code else None,
        "expiresAt": entry.return_code_expires_at if code else None,
    }


@TOURNAMENTS.route(
    f"{_ENTRANT}/remove",
    "removeEntrant",
    body=bodies.Reasoned,
    like=_refusing(
        Refused(409, "not_entered", "December is out of the tournament already."),
        Refused(409, "too_late", "December has no match left to play."),
    ),
)
def remove(request: Request, tournament_id: str, player_id: str) -> TournamentSummary:
    """Remove an entrant.

    A match in play is lost. They can't come back until they are let back in.
    """
    event = _own(request, tournament_id)
    controls.withdraw(acts.entry_in(event, player_id), caller(request), _reason(request))
    return _summary(request, event)


@TOURNAMENTS.route(
    f"{_ENTRANT}/rename",
    "renameGuest",
    body=bodies.Renaming,
    refusals=[
        _NOT_YOURS,
        Refused(409, "not_a_guest", "Only a guest can be renamed."),
        Refused(409, "name_taken", "Somebody here is called that."),
    ],
)
def rename(request: Request, tournament_id: str, player_id: str) -> TournamentSummary:
    """Rename a guest."""
    event = _own(request, tournament_id)
    entry = acts.entry_in(event, player_id)
    acts.rename_guest(entry, caller(request), checked_body(request, bodies.Renaming)["nickname"])
    return _summary(request, event)


@TOURNAMENTS.route(
    _EVENT + "/matches/{matchId}/correct",
    "correctMatch",
    body=bodies.Correction,
    like=_refusing(
        Refused(409, "no_result", "Only a match that is over can be corrected."),
        Refused(409, "too_late", "The next round of the playoff is already paired."),
    ),
)
def correct(request: Request, tournament_id: str, match_id: str) -> TournamentSummary:
    """Correct a match's result.

    The table and the places follow. Rounds already paired stand.
    """
    event = _own(request, tournament_id)
    pairing, body = acts.match_in(event, match_id), checked_body(request, bodies.Correction)
    correct_result(pairing, body["result"], caller(request), body["reason"])
    return _summary(request, event)


@TOURNAMENTS.route(
    f"{_ENTRANT}/check-in", "checkEntrantIn", like=_refusing(CHECK_IN_CLOSED, NOT_ENTERED)
)
def check_entrant_in(request: Request, tournament_id: str, player_id: str) -> TournamentSummary:
    """As its host, say that an entrant is present."""
    event = _own(request, tournament_id)
    check_in.check_in_for(acts.entry_in(event, player_id), caller(request))
    return _summary(request, event)


@TOURNAMENTS.route(f"{_EVENT}/roll-call", "callTheRoll", like=_refusing(CHECK_IN_CLOSED))
def call_the_roll(request: Request, tournament_id: str) -> TournamentSummary:
    """As its host, ask everybody to check in.

    It opens check-in at once, and whoever had checked in must do so again.
    """
    event = _own(request, tournament_id)
    check_in.call_the_roll(event.pk, caller(request))
    return _summary(request, event)


@TOURNAMENTS.route(
    f"{_EVENT}/announcements",
    "announce",
    body=bodies.NewAnnouncement,
    refusals=[
        _NOT_YOURS,
        Refused(409, "too_many_announcements", "A tournament holds 50 announcements."),
    ],
)
def announce(request: Request, tournament_id: str) -> TournamentInFull:
    """As its host, announce something.

    People who have entered see the latest on every page.
    """
    event, me = _own(request, tournament_id), caller(request)
    announcements.announce(event.pk, me, checked_body(request, bodies.NewAnnouncement)["text"])
    return replies.in_full(event.pk, me)


@TOURNAMENTS.route(
    "DELETE /tournaments/{tournamentId}/announcements/{announcementId}",
    "takeDownAnnouncement",
    refusals=[_NOT_YOURS],
)
def take_down(request: Request, tournament_id: str, announcement_id: str) -> None:
    """As its host, take an announcement down."""
    event = _own(request, tournament_id)
    if announcement_id not in map(str, event.announcements.values_list("pk", flat=True)):
        raise not_found(_("There is no such announcement."))
    announcements.take_down(event.pk, caller(request), int(announcement_id))


def _own(request: Request, tournament_id: str) -> Tournament:
    return acts.event_run_by(caller(request), tournament_id)


def _reason(request: Request) -> str:
    return str(checked_body(request, bodies.Reasoned)["reason"])


def _summary(request: Request, event: Tournament) -> TournamentSummary:
    return replies.summary_of(event.pk, caller(request))


def _made(request: Request, event: Tournament) -> TournamentMade:
    codes.note_holder(event.entry_code, request.META.get("REMOTE_ADDR", ""))
    return {"id": event.pk, "url": event.url, "entryCode": event.entry_code}
