"""Who may read a game's reasoning, and when."""

from typing import Literal

from django.db.models import Q, QuerySet

from accounts.models import Agent, Player
from matches.models import Remark, Seat
from matches.play.snapshots import Snapshot
from matches.replay.positions import RUN_LENGTH
from matches.shapes import ActionReasoning


def reasoning_after(snapshot: Snapshot, viewer: Player | None, count: int) -> list[ActionReasoning]:
    """Of the run of actions that follows the first `count`."""
    last = min(count + RUN_LENGTH, snapshot.game.action_count)
    remarks = _readable(snapshot, viewer).filter(number__gt=count, number__lte=last)
    rows = remarks.order_by("number").values_list("number", "seat__number", "reasoning")
    return [{"actionCount": number, "seat": seat, "reasoning": text} for number, seat, text in rows]


def when_readable(snapshot: Snapshot, viewer: Player | None) -> Literal["now", "at_end"] | None:
    """Tells a page whether to ask for it. None if there is nothing to expect."""
    if snapshot.game.is_over:
        return "now" if _readable(snapshot, viewer).exists() else None
    agents = [seat for seat in snapshot.seats if seat.player.is_agent]
    if not agents:
        return None
    is_own = any(seat in agents for seat in _own_seats(snapshot, viewer))
    return "now" if is_own or _live_seats(snapshot, viewer) else "at_end"


def _readable(snapshot: Snapshot, viewer: Player | None) -> QuerySet[Remark]:
    remarks = Remark.objects.filter(seat__in=snapshot.seats).exclude(reasoning="")
    if snapshot.game.is_over:
        return remarks
    # Turning `reasonLive` on shows nothing that was said in private, and turning it off hides all.
    live = Q(is_live=True, seat__in=_live_seats(snapshot, viewer))
    return remarks.filter(live | Q(seat__in=_own_seats(snapshot, viewer)))


def _own_seats(snapshot: Snapshot, viewer: Player | None) -> list[Seat]:
    """An owner reads their agent's, unless they are playing against it."""
    owned = [seat for seat in snapshot.seats if viewer and seat.player.owner_id == viewer.pk]
    return snapshot.seats_of(viewer) or owned


def _live_seats(snapshot: Snapshot, viewer: Player | None) -> list[Seat]:
    """A player is shown none, though nothing stops one from watching as a stranger."""
    if snapshot.seats_of(viewer):
        return []
    agents = Agent.objects.filter(pk__in=[seat.player_id for seat in snapshot.seats])
    live = set(agents.filter(reason_live=True).values_list("pk", flat=True))
    return [seat for seat in snapshot.seats if seat.player_id in live]
