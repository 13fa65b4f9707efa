"""House bots' turns. They enter by the same door as everyone's."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from common.background.due import lease
from common.db.locks import Busy
from common.errors import Refusal
from common.web import rate_limits
from engine.shapes import SeatTurn
from matches import limits
from matches.bots.processes import think
from matches.models import Seat, Series
from matches.play.causes import Cause, Why
from matches.play.moves import abort, make_move
from matches.play.snapshots import read_snapshot
from matches.play.table import Table

logger = logging.getLogger(__name__)

# The sweep comes once a second, so a shorter wait for the pace is quicker to sit out.
_LONGEST_SLEEP_SECONDS = 0.2
_ILLEGAL_MOVE_STATUSES = (400, 402, 422)
LOCKED_REST = timedelta(seconds=1)


def take_bot_turn(seat_id: int) -> None:
    """Does nothing unless the turn is due and unclaimed."""
    seat = Seat.objects.select_related("player").get(pk=seat_id)
    this_turn = Seat.objects.filter(pk=seat_id, nonce=seat.nonce, bot_due_at__isnull=False)
    with lease(this_turn, "bot_due_at") as claimed:
        if not claimed:
            return
        wait = rate_limits.seconds_to_wait(limits.pace_key(seat.player, seat.game_id))
        if wait > _LONGEST_SLEEP_SECONDS:
            this_turn.update(bot_due_at=timezone.now() + timedelta(seconds=wait))
            return
        turn = read_snapshot(seat.game_id).position.turn(seat.number)
        if "validMoves" not in turn:
            return
        if not connection.in_atomic_block:
            connection.close_if_unusable_or_obsolete()  # Thinking holds no pooled connection.
        time.sleep(wait)
        try:
            _move(seat, turn)
        except Busy:
            this_turn.update(bot_due_at=timezone.now() + LOCKED_REST)
        except (BrokenExecutor, CancelledError):
            return  # The turn falls due again when the lease runs out.
        except Refusal as refusal:
            # The game can change while a bot thinks, as when its opponent resigns.
            logger.info("A bot's move in %s was refused: %s", seat.game_id, refusal.code)
            this_turn.update(bot_due_at=timezone.now())


def _move(seat: Seat, turn: SeatTurn) -> None:
    """A bot is never timed out, so one that kept failing would hold its game for ever."""
    if (move := _choose(seat, turn)) is not None:
        try:
            return _play(seat, move)
        except Refusal as refusal:
            if refusal.status not in _ILLEGAL_MOVE_STATUSES:
                raise
            logger.exception("%s broke the rules in %s", seat.player.name, seat.game_id)
    _when_unlocked(lambda: _note_failure(seat))
    return _play(seat, dict(next(move for move in turn["validMoves"] if not move.get("pay"))))


def _choose(seat: Seat, turn: SeatTurn) -> dict[str, Any] | None:
    try:
        return think(seat.player.bot_level, turn)
    except (BrokenExecutor, CancelledError):
        raise
    except Exception:
        logger.exception("%s failed in %s", seat.player.name, seat.game_id)
        return None


def _play(seat: Seat, move: dict[str, Any]) -> None:
    _when_unlocked(
        lambda: make_move(seat.player, seat.game_id, move, seat.nonce, seat.number, timezone.now())
    )


@transaction.atomic
def _note_failure(seat: Seat) -> None:
    """An exam's game ends here, since it would measure nothing. Any other goes on."""
    table = Table.lock(seat.game_id, wait=False)
    table.check_is_on()
    table.note_bot_failure()
    if table.series.kind == Series.Kind.EXAM:
        abort(table, Why(Cause.BOT_FAILED, None))


def _when_unlocked(write: Callable[[], object]) -> None:
    """Raises Busy if the game stays locked for longer than another's move would take."""
    for pause in (0, 0.01, 0.04, 0.15):
        time.sleep(pause)
        with suppress(Busy):
            write()
            return
    raise Busy
