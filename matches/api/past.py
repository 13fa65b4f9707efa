"""A game's past: its history, positions, leads and replay."""

from rest_framework.request import Request

from accounts.credentials.authentication import caller_if_any
from common.api.routes import Refused, Terms
from common.web.languages import reply_language
from engine.shapes import About
from matches.api.terms import NOT_YOUR_SEAT, SEAT_QUERY, WATCHING
from matches.play.snapshots import Snapshot, access_game
from matches.play.translated_history import history_in, with_history_in
from matches.play.turn_forms import whole_number
from matches.replay.leads import leads_of
from matches.replay.positions import (
    RUN_LENGTH,
    history_from,
    recent_actions,
    run_holding,
    viewpoint_in,
)
from matches.replay.reasoning import reasoning_after
from matches.replay.record import replay_of
from matches.shapes import GameLeads, History, Positions, Reasoning, RecentActions
from toolkit.hindsight import Viewpoint
from toolkit.shapes import Replay

_IN_PROGRESS = Refused(409, "game_in_progress", "A game has a replay once it is over.")
_VIEW = {**SEAT_QUERY, "view": About("Once it is over: a seat's number, or `all` to hide nothing.")}
_AT = About(f"A count of actions. Runs begin at multiples of {RUN_LENGTH}.", type="integer")
_FROM_A_VIEW: Terms = {"is_public": True, "refusals": [NOT_YOUR_SEAT, _IN_PROGRESS]}
_ONCE_OVER: Terms = {"is_public": True, "ignores": ["seat"], "refusals": [_IN_PROGRESS]}


@WATCHING.route("GET /games/{gameId}/history", "getHistory", query=_VIEW, like=_FROM_A_VIEW)
def history(request: Request, game_id: str) -> History:
    """Every action so far, in words."""
    snapshot = access_game(caller_if_any(request), game_id)
    lines = history_from(snapshot, _viewpoint(request, snapshot))
    return {"history": history_in(reply_language(), snapshot.series.game_name, lines)}


@WATCHING.route(
    "GET /games/{gameId}/recent",
    "getRecentActions",
    is_public=True,
    query=SEAT_QUERY,
    refusals=[NOT_YOUR_SEAT],
)
def recent(request: Request, game_id: str) -> RecentActions:
    """The events of the last ten actions, as the caller may know them.

    A turn has only the last action's. With these, a client that was away can mark what it missed.
    """
    snapshot = access_game(caller_if_any(request), game_id)
    return {"actions": recent_actions(snapshot, _own_seat(request, snapshot))}


@WATCHING.route(
    "GET /games/{gameId}/positions", "getPositions", query={**_VIEW, "at": _AT}, like=_FROM_A_VIEW
)
def positions(request: Request, game_id: str) -> Positions:
    """The run of a game's positions that holds `at`."""
    snapshot = access_game(caller_if_any(request), game_id)
    count = whole_number(request.query_params, "at") or 0
    run, language = run_holding(snapshot, count, _viewpoint(request, snapshot)), reply_language()
    return {"positions": [with_history_in(language, snapshot.series.game_name, at) for at in run]}


@WATCHING.route(
    "GET /games/{gameId}/reasoning",
    "getReasoning",
    is_public=True,
    ignores=["seat"],
    query={"after": About(f"A count of actions. It gives the next {RUN_LENGTH}.", type="integer")},
)
def reasoning(request: Request, game_id: str) -> Reasoning:
    """The reasoning that came with a run of actions.

    All of it once the game is over. Until then a player gets their own, and a spectator gets that
    of their own agents and of those that set `reasonLive`.
    """
    viewer, count = caller_if_any(request), whole_number(request.query_params, "after") or 0
    return {"actions": reasoning_after(access_game(viewer, game_id), viewer, count)}


@WATCHING.route("GET /games/{gameId}/leads", "getLeads", like=_ONCE_OVER)
def leads(request: Request, game_id: str) -> GameLeads:
    """Who led a finished game, and where it turned."""
    return leads_of(access_game(caller_if_any(request), game_id))


@WATCHING.route("GET /games/{gameId}/replay", "getReplay", like=_ONCE_OVER)
def replay(request: Request, game_id: str) -> Replay:
    """A finished game, with nothing hidden.

    `engine.replay` rebuilds the game from it.
    """
    return replay_of(access_game(caller_if_any(request), game_id))


def _viewpoint(request: Request, snapshot: Snapshot) -> Viewpoint:
    """The one asked for, or else the caller's own."""
    if (asked := viewpoint_in(request.query_params, snapshot)) is not None:
        return asked
    return _own_seat(request, snapshot)


def _own_seat(request: Request, snapshot: Snapshot) -> int | None:
    seat = snapshot.seat_for(caller_if_any(request), whole_number(request.query_params, "seat"))
    return seat.number if seat else None
