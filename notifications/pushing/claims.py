"""A courier claims only the pushes that it can send at once, so none waits behind a slow one."""

from collections import Counter
from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from common.db.ids import new_id
from common.db.locks import locked
from notifications import limits
from notifications.models import Push

CLAIMED_AT_ONCE = 50
# It outlasts any one try, so it needs no renewing.
LEASE = timedelta(seconds=3 * limits.PUSH_SECONDS)


class Claim(NamedTuple):
    pk: str
    service: str
    recipient: str
    holder: str

    @property
    def row(self) -> QuerySet[Push]:
        """Empty once the claim is lost."""
        return Push.objects.filter(pk=self.pk, holder=self.holder)


def claim_due(carrying: Collection[Claim]) -> list[Claim]:
    """First tries first. No two couriers get the same row."""
    services = Counter(claim.service for claim in carrying)
    players = Counter(claim.recipient for claim in carrying)
    due = Push.objects.filter(due_at__lte=timezone.now())
    with_room = due.exclude(service__in=_full(services, limits.MOST_OPEN_PER_SERVICE)).exclude(
        recipient__in=_full(players, limits.MOST_OPEN_PER_PLAYER)
    )
    room = min(CLAIMED_AT_ONCE, limits.MOST_OPEN_PER_COURIER - len(carrying))
    holder, wanted = new_id(), []
    for row in with_room.order_by("tries", "due_at").values_list(*Claim._fields[:3])[:room]:
        claim = Claim(row[0], row[1], row[2], holder)
        if (
            services[claim.service] < limits.MOST_OPEN_PER_SERVICE
            and players[claim.recipient] < limits.MOST_OPEN_PER_PLAYER
        ):
            services[claim.service] += 1
            players[claim.recipient] += 1
            wanted.append(claim)
    if not wanted:
        return []
    with transaction.atomic():
        free = locked(due.filter(pk__in=[claim.pk for claim in wanted]), skip_taken=True)
        ours = set(free.values_list("pk", flat=True))
        Push.objects.filter(pk__in=ours).update(holder=holder, due_at=timezone.now() + LEASE)
    return [claim for claim in wanted if claim.pk in ours]


def hand_back(claims: Collection[Claim]) -> None:
    """As if the lease had run out, but at once."""
    ids, holders = [claim.pk for claim in claims], {claim.holder for claim in claims}
    Push.objects.filter(pk__in=ids, holder__in=holders).update(holder="", due_at=timezone.now())


def _full(open_now: Counter[str], most: int) -> list[str]:
    return [name for name, count in open_now.items() if count >= most]
