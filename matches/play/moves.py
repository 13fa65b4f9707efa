"""The one door for moves, and the other things that a seated player may do."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.rights import check_may
from accounts.suspensions import check_not_suspended
from common.db.locks import without_waiting
from common.errors import Refusal, malformed
from common.web import rate_limits
from engine import IllegalMove, phrases
from matches import limits
from matches.models import Seat
from matches.play.causes import By, Cause, Why
from matches.play.snapshots import Snapshot, read_snapshot
from matches.play.table import Table
from toolkit.commentary import commentary_in, without_commentary
from wallet import labels
from wallet.ledger.spending import return_spending, spend

_STATUS_BY_CODE = {"malformed": 400, "not_your_turn": 409, "game_over": 409}


def make_move(
    player: Player,
    game_id: str,
    move: dict[str, Any],
    nonce: object,
    seat: int | None = None,
    arrived_at: datetime | None = None,
) -> Snapshot:
    with moving(player, game_id, move, nonce, seat, arrived_at) as table:
        return table


@contextmanager
def moving(
    player: Player,
    game_id: str,
    move: dict[str, Any],
    nonce: object,
    seat: int | None,
    arrived_at: datetime | None = None,
) -> Iterator[Snapshot]:
    """Gives the game after the move, and commits when the block ends.

    A caller that says when the move arrived does its own waiting: a taken lock raises Busy. If the
    turn goes on after this move, it gets that wait back.
    """
    pace = limits.pace_key(player, game_id)
    rate_limits.check(pace)
    with transaction.atomic():
        table, mover = Table.lock_for(player, game_id, seat, wait=arrived_at is None)
        check_not_suspended(mover.player)
        check_nonce(mover, nonce)
        check_has_time(table, mover, arrived_at or table.now)
        said, refused = commentary_in(move), None
        try:
            table.play(mover, without_commentary(move), said, arrived_at)
        except IllegalMove as illegal:
            # It is raised after the commit, which keeps the count.
            table.count_refusal(mover, said.usage)
            refused = illegal
        else:
            _store(table, mover, arrived_at)
            yield table
    if refused:
        raise _refusal_of(refused)
    # Whoever plays a house bot sets its pace, so that it can always answer at once.
    if not mover.player.is_bot or all(each.player.is_bot for each in table.seats):
        rate_limits.count(pace, limits.PRACTICE_MOVES if table.series.is_practice else limits.MOVES)


def check_has_time(table: Table, mover: Seat, arrived_at: datetime) -> None:
    """A turn's late move may count. A bank's can't, or an empty one would last a quick player."""
    if not table.game.banks:
        return
    if mover.number in table.clock.out_of_time(table.charged_until(mover, arrived_at)):
        raise Refusal(409, "out_of_time", _("Your time has run out."))


def _store(table: Table, mover: Seat, arrived_at: datetime | None) -> None:
    if arrived_at and table.clock.is_owed(waited := table.now - arrived_at):
        table.give_back(waited, mover)
    for event in table.position.events(mover.number) if table.series.prices else ():
        if event["type"] == "paid":
            with without_waiting() if arrived_at else nullcontext():
                _charge(table, mover, event)
    table.save()


@transaction.atomic
def count_refusal(game_id: str, seat: int, nonce: int) -> None:
    """For an answer that was refused before it reached the rules. A taken lock raises Busy."""
    table = Table.lock(game_id, wait=False)
    if table.seats[seat].nonce == nonce:
        table.count_refusal(table.seats[seat])


def preview_move(
    player: Player, game_id: str, move: dict[str, Any], seat: int | None = None
) -> dict[str, Any]:
    snapshot = read_snapshot(game_id)
    mover = snapshot.own_seat(player, seat)
    snapshot.check_is_on()
    with engine_refusals():
        return snapshot.position.preview(mover.number, without_commentary(move))


@transaction.atomic
def resign(player: Player, game_id: str, seat: int | None = None) -> Snapshot:
    table, leaver = Table.lock_for(player, game_id, seat)
    with engine_refusals():
        table.resign(leaver)
    table.save()
    return table


@transaction.atomic
def abort_as_player(player: Player, game_id: str, seat: int | None = None) -> Snapshot:
    table, leaver = Table.lock_for(player, game_id, seat)
    if table.series.is_practice:
        raise Refusal(409, "cannot_abort", _("A practice game can't be aborted. Resign instead."))
    if leaver.is_out:
        raise Refusal(409, "cannot_abort", _("You are out of this game already."))
    if table.game.number > 1:
        message = _("Only a series' first game can be aborted. Resign instead.")
        raise Refusal(409, "cannot_abort", message)
    if not table.players_may_abort:
        raise Refusal(409, "cannot_abort", _("It is too late to abort this game. Resign instead."))
    abort(table, Why(Cause.ABORTED, By.PLAYER), [leaver])
    return table


@transaction.atomic
def abort_as_staff(game_id: str, actor: Player | None = None) -> None:
    """An actor of None is Gridlock itself."""
    check_may(actor, "matches.abort_game")
    table = Table.lock(game_id)
    table.check_is_on()
    abort(table, Why(Cause.STOPPED, By.STAFF, actor))


def abort(table: Table, why: Why, seats: Sequence[Seat] = ()) -> None:
    table.abort(why, seats)
    table.save()
    if table.series.prices is not None:
        label = labels.GAME_ABORTED % {"game": table.series.rules.title}
        return_spending(table.game.topic, label=label)


def check_nonce(seat: Seat, nonce: object) -> None:
    if type(nonce) is not int:
        raise malformed(_("nonce: send the number from your turn along with the move."))
    if nonce != seat.nonce:
        raise Refusal(409, "stale_nonce", _("The game has moved on since that turn."))


def _charge(table: Table, mover: Seat, paid: Mapping[str, Any]) -> None:
    game, series = table.game, table.series
    spend(
        mover.player,
        series.prices[paid["tier"]],
        key=f"{game.topic}:action:{game.action_count}",
        label=labels.PAID_MOVE % {"move": paid["name"], "game": series.rules.title},
        link=game.get_absolute_url(),
        reference=game.topic,
    )


@contextmanager
def engine_refusals() -> Iterator[None]:
    try:
        yield
    except IllegalMove as illegal:
        raise _refusal_of(illegal) from None


def _refusal_of(illegal: IllegalMove) -> Refusal:
    status = _STATUS_BY_CODE.get(illegal.code, 422)
    return Refusal(status, illegal.code, phrases.said(illegal.phrase, _))
