"""What follows from a callback's answer: a move, another try, or nothing; and a line in the log."""

import zlib
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from yarl import URL

from accounts.models import Agent
from common.errors import Refusal
from gateway import deliveries, limits
from gateway.courier.claims import release
from gateway.courier.parcels import Parcel, TooSoon
from gateway.courier.sending import Answer
from gateway.events import PING
from gateway.models import FINE, Delivery, Verdict
from gateway.presence import note_reachable
from matches.play.move_bodies import checked_move
from matches.play.moves import count_refusal, engine_refusals, make_move
from matches.play.snapshots import read_snapshot
from matches.play.time_control import seconds_left
from toolkit.replies import move_in, reply_text

FIRST_RETRY = timedelta(seconds=5)
SPOILED_TRIES_APART = timedelta(seconds=1)
EVENT_RETRIES_SPAN = timedelta(minutes=2)
_MOST_DETAIL_BYTES = 500
_MOVED_ON = ("stale_nonce", "game_over", "not_your_turn", "out_of_time")
_NOT_WORTH_REPEATING = FINE | {Verdict.GONE, Verdict.BUSY}


def conclude(parcel: Parcel, answer: Answer) -> datetime | None:
    """Returns the time of the next try, if there is to be one."""
    error = None
    if answer.verdict is None:
        note_reachable(parcel.agent)
        if parcel.claim.is_turn:
            error = _play(parcel, answer)
        else:
            answer.judge(Verdict.DELIVERED)
    again_at = _next_try(parcel, answer)
    with transaction.atomic():
        if answer.verdict == Verdict.GONE:
            same = Agent.objects.filter(pk=parcel.agent.pk, callback_url=parcel.agent.callback_url)
            same.update(callback_url="")
        if answer.verdict != Verdict.PLAYED:
            fields = _for_next_try(parcel, answer, error) if again_at else {}
            tries = parcel.attempt - 1 if _is_spoiled_turn(parcel, answer) else parcel.attempt
            release(parcel.claim, again_at, push_tries=tries, **fields)
        deliveries.record(_delivery(parcel, answer))
    return again_at


def _play(parcel: Parcel, answer: Answer) -> dict[str, Any] | None:
    """Gives the answer its verdict. Returns the error, if the move was refused."""
    try:
        move = _move_in(parcel, answer)
        # It may have waited here since, for a thread or for its game's lock.
        came = min(answer.sent_at + timedelta(seconds=answer.seconds), timezone.now())
        make_move(parcel.agent.player, parcel.game_id, move, parcel.nonce, parcel.seat, came)
    except Refusal as refusal:
        if refusal.status == 429:
            raise TooSoon(refusal.retry_after or 1) from None
        if refusal.code in _MOVED_ON:
            answer.judge(Verdict.OVERTAKEN, refusal.message)
        elif refusal.status in (400, 413):
            hint = _("Unless the move follows by the API, the turn will time out.")
            answer.judge(Verdict.NO_MOVE, f"{refusal.message} {hint}")
        else:
            answer.judge(Verdict.ILLEGAL, f"{refusal.code}: {refusal.message}")
            return {**refusal.as_json()["error"], "message": _as_logged(refusal.message, parcel)}
    else:
        answer.judge(Verdict.PLAYED)
    return None


def _move_in(parcel: Parcel, answer: Answer) -> dict[str, Any]:
    try:
        with engine_refusals():
            move = move_in(reply_text(bytes(answer.body)))
    except Refusal:
        count_refusal(parcel.game_id, parcel.seat, parcel.nonce)
        raise
    if not move:
        sentence = _("The reply is neither a move as JSON, nor markdown that fences one.")
        raise Refusal(400, "malformed", sentence)
    # Through the API's own reader, so that a reply can hold nothing that a request can't.
    checked = checked_move(move)
    checked.pop("nonce", None)
    return checked


def _is_spoiled_turn(parcel: Parcel, answer: Answer) -> bool:
    """Our own failure uses up neither the agent's time nor one of its tries."""
    return answer.verdict == Verdict.INTERRUPTED and parcel.claim.is_turn


def _next_try(parcel: Parcel, answer: Answer) -> datetime | None:
    if _is_spoiled_turn(parcel, answer):
        return max(timezone.now(), answer.sent_at + SPOILED_TRIES_APART)
    is_last = parcel.attempt >= limits.TRIES or parcel.event == PING
    if is_last or answer.verdict in _NOT_WORTH_REPEATING:
        return None
    now = timezone.now()
    if answer.verdict == Verdict.INTERRUPTED:
        return now
    left = _time_left(parcel, now)
    if left <= timedelta(0):
        return None
    if answer.verdict == Verdict.ILLEGAL:
        return now
    # Soon, for a hiccup; then halfway to the deadline, for an agent that is being restarted.
    wait = min(left / 4, FIRST_RETRY) if parcel.attempt == 1 else left / 2
    return now + min(max(wait, timedelta(seconds=answer.retry_after)), left * 0.75)


def _time_left(parcel: Parcel, now: datetime) -> timedelta:
    if not parcel.claim.is_turn:
        return EVENT_RETRIES_SPAN
    # Read again: an outage may have extended it.
    deadline = read_snapshot(parcel.game_id).clock.deadline_of(parcel.seat)
    return timedelta(seconds=seconds_left(deadline, now) if deadline else limits.MOST_PUSH_SECONDS)


def _for_next_try(parcel: Parcel, answer: Answer, error: dict[str, Any] | None) -> dict[str, Any]:
    if error:
        return {"push_error": {"error": error, "count": parcel.refusals + 1}}
    if _is_spoiled_turn(parcel, answer):
        return {"push_owed_since": answer.sent_at}  # The clock gets this whole try back.
    return {}


def _delivery(parcel: Parcel, answer: Answer) -> Delivery:
    text = reply_text(bytes(answer.body))
    reply = deliveries.without_secrets(text.encode(), parcel.agent.callback_token)
    return Delivery(
        agent_id=parcel.agent.pk,
        event=parcel.event,
        game_id=parcel.game_id,
        webhook_id=parcel.webhook_id,
        attempt=parcel.attempt,
        host=URL(parcel.agent.callback_url).host_port_subcomponent or "",
        sent=zlib.compress(parcel.body, level=3),
        sent_at=answer.sent_at,
        status=answer.status,
        content_type=_as_logged(answer.content_type, parcel),
        reply=reply[: limits.REPLY_BYTES_LOGGED],
        latency_ms=round(answer.seconds * 1000),
        verdict=str(answer.verdict),
        is_fault=answer.verdict not in FINE,
        detail=_as_logged(answer.detail, parcel),
    )


def _as_logged(text: str, parcel: Parcel) -> str:
    """It may quote the reply, and so hold a secret, or bytes that no database takes."""
    raw = deliveries.without_secrets(text.encode(errors="replace"), parcel.agent.callback_token)
    return deliveries.readable(raw[:_MOST_DETAIL_BYTES])
