"""What a push says, read from the database at the last moment."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

import engine
from accounts.models import Agent, Notice
from common.api.json import write_json
from common.web import rate_limits
from gateway import limits
from gateway.courier.claims import Claim, release
from gateway.events import event_as_text, event_for, webhook_id_of
from matches.limits import pace_key
from matches.play import clocks
from matches.play.snapshots import read_snapshot
from matches.play.time_control import seconds_left
from matches.play.turn_forms import TurnForm
from matches.play.turns import turn_for


class TooSoon(Exception):
    """Pushes keep the pace of every other move."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self.seconds = seconds


@dataclass(frozen=True, kw_only=True)
class Parcel:
    claim: Claim
    agent: Agent
    event: str
    game_id: str
    webhook_id: str
    attempt: int
    body: bytes
    seat: int = 0
    nonce: int = 0
    refusals: int = 0
    deadline: datetime | None = None

    def seconds_allowed(self) -> float:
        if not self.claim.is_turn:
            return limits.EVENT_SECONDS
        if self.deadline is None:
            return limits.MOST_PUSH_SECONDS
        return min(seconds_left(self.deadline, timezone.now()), limits.MOST_PUSH_SECONDS)


def pack(claim: Claim, queued: timedelta = timedelta()) -> Parcel | None:
    """None if there is no longer anything to send. `queued` was spent behind the agent's cap."""
    agents = Agent.objects.filter(pk=claim.agent_id, player__is_active=True)
    agent = agents.exclude(callback_url="").select_related("player").first()
    parcel = None
    if agent:
        parcel = _turn(claim, agent, queued) if claim.is_turn else _event(claim, agent)
    if parcel is None:
        release(claim)
    return parcel


def _turn(claim: Claim, agent: Agent, queued: timedelta) -> Parcel | None:
    if wait := rate_limits.seconds_to_wait(pace_key(agent.player, claim.game_id)):
        raise TooSoon(wait)
    snapshot = read_snapshot(claim.game_id)
    seat = next(seat for seat in snapshot.seats if seat.pk == claim.pk)
    if seat.push_holder == claim.holder:
        snapshot = clocks.make_up_for_late_push(snapshot, seat, excused=queued)
        seat = snapshot.seats[seat.number]
    if seat.push_holder != claim.holder:
        return None
    form = TurnForm(grouped=agent.push_format == Agent.PushFormat.GROUPED)
    turn: dict[str, Any] = {**form.as_json(turn_for(snapshot, seat))}
    refusals = 0
    if seat.push_error:
        turn["error"], refusals = seat.push_error["error"], seat.push_error["count"]
    return Parcel(
        claim=claim,
        agent=agent,
        event=turn["event"],
        game_id=claim.game_id,
        # A failed delivery keeps its id. After a refused move, the push is a new message.
        webhook_id=f"turn_{seat.game_id}_{seat.number}_{seat.nonce}_{refusals}",
        attempt=seat.push_tries + 1,
        body=engine.text(turn).encode() if _wants_text(agent) else write_json(turn),
        seat=seat.number,
        nonce=seat.nonce,
        refusals=refusals,
        deadline=snapshot.clock.deadline_of(seat.number),
    )


def _event(claim: Claim, agent: Agent) -> Parcel | None:
    since = timezone.now() - limits.EVENTS_POLLED_FOR
    notice: Notice | None = claim.row.filter(created_at__gt=since).first()
    if notice is None:
        return None
    event = event_for(notice)
    as_text = _wants_text(agent)
    return Parcel(
        claim=claim,
        agent=agent,
        event=notice.event,
        game_id=notice.details.get("gameId", ""),
        webhook_id=webhook_id_of(notice),
        attempt=notice.push_tries + 1,
        body=event_as_text(event, notice.player_id).encode() if as_text else write_json(event),
    )


def _wants_text(agent: Agent) -> bool:
    return agent.push_format == Agent.PushFormat.TEXT
