"""The turn object: one seat's, or a spectator's, whole knowledge of a game."""

from datetime import datetime
from typing import cast

from django.conf import settings
from django.utils import timezone

import engine
from matches.models import Ending, Game, Seat
from matches.play.snapshots import Snapshot
from matches.play.time_control import Banks
from matches.setup.series import wins_by_side
from toolkit.refereeing import flags_raised
from toolkit.scoresheet import Scoresheet, priced, turn_of
from toolkit.shapes import AttendanceKeys, BankKeys, PlayerOnRecord, SeatedPlayer, Turn
from wallet.ledger.allowances import can_pay

FLAG_SECONDS = 3


def turn_for(snapshot: Snapshot, seat: Seat | None) -> Turn:
    turn = turn_of(snapshot.position, sheet_of(snapshot, seat), seat.number if seat else None)
    if seat and "validMoves" in turn and (prices := snapshot.series.prices):
        may_pay = can_pay(seat.player)
        offered = [move for move in turn["validMoves"] if may_pay or not move.get("pay")]
        turn["validMoves"] = priced(offered, prices)
    return turn


def past_turn(snapshot: Snapshot, seat: Seat | None, position: engine.Game, count: int) -> Turn:
    """The game after its first `count` actions. That turn has been played, so it offers no move."""
    game = snapshot.game
    sheet = sheet_of(snapshot)._replace(
        action_count=count,
        endings=[
            ending
            for ending in game.endings
            if ending["type"] == Ending.Kind.RESIGN and ending["actionCount"] <= count
        ],
        result=None,
        flags={flag: _is_flying(game.flags[flag]) for flag in flags_raised(position)},
        deadline=None,
        draw_offered_by=None,
    )
    if sheet.banks:
        clocks = snapshot.banks_after(count)
        sheet = sheet._replace(banks={**sheet.banks, "clocks": clocks, "clocksAt": None})
    if sheet.attendance:
        sheet = sheet._replace(
            attendance={"waitingFor": [], "waitsUntil": None, "gone": [], "canClaim": False}
        )
    return turn_of(position, sheet, seat.number if seat else None, with_moves=False)


def flags_now(game: Game) -> dict[str, bool]:
    """The only part of a turn that changes with time alone."""
    return {flag: _is_flying(raised_at) for flag, raised_at in game.flags.items()}


def _is_flying(raised_at: float) -> bool:
    return abs(timezone.now().timestamp() - raised_at) < FLAG_SECONDS


def players_of(seats: list[Seat]) -> list[SeatedPlayer]:
    return [
        {
            "seat": seat.number,
            **seat.player.as_json(),
            "rating": seat.rating,
            "provisional": seat.is_provisional,
        }
        for seat in seats
    ]


def players_with_versions(seats: list[Seat]) -> list[PlayerOnRecord]:
    """Not for a turn, where a version would be an opponent's words in somebody's prompt."""
    players = cast("list[PlayerOnRecord]", players_of(seats))
    for player, seat in zip(players, seats, strict=True):
        if seat.version:
            player["version"] = seat.version
    return players


def sheet_of(snapshot: Snapshot, seat: Seat | None = None) -> Scoresheet:
    game, series, rules = snapshot.game, snapshot.series, snapshot.position.rules
    game_ids = [game_id for game_id, _winner in snapshot.series_games]
    wins = wins_by_side(snapshot)
    sheet = Scoresheet(
        game_id=game.pk,
        players=players_of(snapshot.seats),
        seats=snapshot.seats,
        action_count=game.action_count,
        revision=game.revision,
        endings=game.endings,
        result=game.result,
        flags=flags_now(game),
        deadline=_deadline_for(snapshot, seat) if seat else game.deadline,
        turn_seconds=series.turn_seconds,
        series={
            "bestOf": series.best_of,
            "score": [wins[each.side] for each in snapshot.seats],
            "games": game_ids,
            "nextGameId": next(iter(game_ids[game.number :]), None),
            "over": snapshot.series_is_over,
            "calledOff": snapshot.series_is_called_off,
            "forfeitedBy": [s.number for s in snapshot.seats if s.side in series.forfeited_by],
        },
        rules_url=f"{settings.GRIDLOCK_URL}/rules/{rules.name}.md{rules.version_query}",
        rated=series.rated,
        practice=series.is_practice,
        prices=series.prices,
        can_abort=seat is not None and not seat.is_out and snapshot.players_may_abort,
        draw_offered_by=game.draw_offered_by,
        memo=seat.memo if seat else "",
        exam_id=series.exam_id,
        banks=_bank_keys(snapshot),
        attendance=_attendance_keys(snapshot, seat),
    )
    if series.ends_at and not game.is_over:
        sheet.series["endsAt"] = series.ends_at
    return sheet


def _deadline_for(snapshot: Snapshot, seat: Seat) -> datetime | None:
    """An agent may count on having one, and people's pages ask a game to wait without asking it.

    Until the clock starts, it is given the deadline that it would have if that were now.
    """
    clock = snapshot.clock
    is_agent_to_move = snapshot.game.waits_until and seat.awaited_since and seat.player.is_agent
    if is_agent_to_move and any(each.player.is_human for each in snapshot.seats):
        clock = clock.passed_to([seat.number], timezone.now(), is_new_turn=True)
    return clock.deadline_of(seat.number)


def _bank_keys(snapshot: Snapshot) -> BankKeys | None:
    series = snapshot.series
    if series.bank_seconds is None or not isinstance(clock := snapshot.clock, Banks):
        return None
    return {
        "bankSeconds": series.bank_seconds,
        "incrementSeconds": series.increment_seconds,
        "clocks": clock.readings(),
        "clocksAt": clock.started_at,
    }


def _attendance_keys(snapshot: Snapshot, seat: Seat | None) -> AttendanceKeys | None:
    if not snapshot.series.wait_for_all:
        return None
    return {
        "waitingFor": [each.number for each in snapshot.expected_seats],
        "waitsUntil": snapshot.game.waits_until,
        "gone": [each.number for each in snapshot.gone_seats],
        "canClaim": seat is not None and snapshot.may_claim(seat),
    }
