"""Whether an agent is still there: pinging its callback, and noting when it was heard from."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Agent, Notice, Player
from accounts.notices import PUSHES, notify
from common.background import live
from common.db.locks import locked
from common.errors import Refusal
from common.web import rate_limits
from gateway import limits
from gateway.events import PING

REACHABLE_NOTED_EVERY = timedelta(seconds=15)
IDLE_AFTER = timedelta(hours=6)
GIVEN_UP_AFTER = timedelta(days=3)
PINGED_AT_ONCE = 500


@transaction.atomic
def ping(agent: Agent) -> Notice:
    """Tries the callback, and sends again the turns that it has failed to take."""
    if not agent.callback_url:
        message = _("This agent has no callback. Set its callbackUrl first.")
        raise Refusal(409, "no_callback", message)
    rate_limits.limit(f"pings:{agent.pk}", limits.PINGS)
    now = timezone.now()
    waiting = agent.player.seats.filter(
        Q(game__deadline=None) | Q(game__deadline__gt=now),
        Q(push_due_at=None) | Q(push_due_at__gt=now),
        awaited_since__isnull=False,
        push_holder="",
    )
    # A seat that is locked is being moved for, and waiting for it would break the lock order.
    free = locked(waiting, skip_taken=True)
    waiting.filter(pk__in=list(free.values_list("pk", flat=True))).update(
        push_due_at=now, push_owed_since=now, push_tries=0
    )
    live.announce(PUSHES)
    return notify([agent.player], PING)[0]


def ping_idle_agents() -> None:
    """An agent that is pushed to never polls, so nothing else shows that it is still there."""
    now = timezone.now()
    pinged = Notice.objects.filter(event=PING, created_at__gt=now - IDLE_AFTER).values("player")
    idle = Player.objects.filter(
        is_active=True,
        agent__auto_join=True,
        agent__last_reachable_at__range=(now - GIVEN_UP_AFTER, now - IDLE_AFTER),
    )
    notify(idle.exclude(agent__callback_url="").exclude(pk__in=pinged)[:PINGED_AT_ONCE], PING)


def note_reachable(agent: Agent) -> None:
    """Writes only now and then, however often the agent polls or answers."""
    now, noted = timezone.now(), agent.last_reachable_at
    if noted is None or abs(now - noted) > REACHABLE_NOTED_EVERY:
        Agent.objects.filter(pk=agent.pk).update(last_reachable_at=now)
