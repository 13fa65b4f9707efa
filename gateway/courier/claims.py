"""A push is a row that is due: a seat's or a notice's. A courier holds it by a lease."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Notice
from accounts.notices import PUSHES
from common.background import live
from common.background.due import LEASE
from common.db.ids import new_id
from common.db.locks import locked
from matches.models import Seat
from matches.play.time_control import seconds_left

Kind = type[Seat] | type[Notice]
_KINDS: tuple[Kind, ...] = (Seat, Notice)


@dataclass(frozen=True)
class Claim:
    kind: Kind
    pk: int
    holder: str
    """New with each claim. Whatever ends the turn clears it from the row."""
    agent_id: str
    game_id: str = ""
    seconds_on_clock: float | None = None
    """What the agent had left when the push fell due."""

    @property
    def is_turn(self) -> bool:
        return self.kind is Seat

    @property
    def row(self) -> QuerySet[Any]:
        """Empty once the claim is lost."""
        return self.kind.objects.filter(pk=self.pk, push_holder=self.holder)


def claim_due(most: int) -> list[Claim]:
    """Turns first, and the longest due first. No two couriers get the same row."""
    claims: list[Claim] = []
    for kind in _KINDS:
        due = kind.objects.filter(push_due_at__lte=timezone.now())
        # A plain read first: on SQLite, every transaction takes the one write lock.
        longest_due = due.order_by("push_due_at").values_list("pk", flat=True)
        if ids := list(longest_due[: most - len(claims)]):
            holder = new_id()
            _update(due.filter(pk__in=ids), push_holder=holder, push_due_at=timezone.now() + LEASE)
            claims += _claims_of(kind, ids, holder)
    return claims


def renew(claims: Collection[Claim]) -> set[Claim]:
    """Returns those that are no longer ours."""
    held = set()
    for kind, rows in _rows_of(claims):
        _update(rows, push_due_at=timezone.now() + LEASE)
        held |= {(kind, pk, holder) for pk, holder in rows.values_list("pk", "push_holder")}
    return {claim for claim in claims if (claim.kind, claim.pk, claim.holder) not in held}


def hand_back(claims: Collection[Claim]) -> None:
    """As if the lease had run out, but at once."""
    for _kind, rows in _rows_of(claims):
        _update(rows, push_holder="", push_due_at=timezone.now())
    live.announce(PUSHES)


def release(claim: Claim, again_at: datetime | None = None, **fields: Any) -> bool:
    """Ends the push, or sets its next try. False if the claim had been lost."""
    owed = {"push_owed_since": again_at} if claim.is_turn else {}
    return bool(claim.row.update(push_holder="", push_due_at=again_at, **{**owed, **fields}))


@transaction.atomic
def _update(rows: QuerySet[Any], **fields: Any) -> None:
    """Passes over rows that a move has locked: waiting for several could deadlock."""
    free = locked(rows, skip_taken=True)
    rows.model.objects.filter(pk__in=free.values("pk")).update(**fields)


def _rows_of(claims: Collection[Claim]) -> list[tuple[Kind, QuerySet[Any]]]:
    found: list[tuple[Kind, QuerySet[Any]]] = []
    for kind in _KINDS:
        if ours := [claim for claim in claims if claim.kind is kind]:
            ids, holders = [claim.pk for claim in ours], {claim.holder for claim in ours}
            found.append((kind, kind.objects.filter(pk__in=ids, push_holder__in=holders)))
    return found


def _claims_of(kind: Kind, ids: list[int], holder: str) -> list[Claim]:
    if kind is Notice:
        notices = Notice.objects.filter(pk__in=ids, push_holder=holder).order_by("pk")
        return [Claim(kind, pk, holder, agent) for pk, agent in notices.values_list("pk", "player")]
    seats = Seat.objects.filter(pk__in=ids, push_holder=holder).order_by("push_owed_since")
    rows = seats.values_list("pk", "player", "game", "game__deadline", "push_owed_since")
    return [
        Claim(kind, pk, holder, agent, game, seconds_left(ends, owed) if ends and owed else None)
        for pk, agent, game, ends, owed in rows
    ]
