"""An agent has no wallet. It spends from its owner's, within a limit for each UTC day."""

from django.db.models import Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Agent, Player
from common.errors import Refusal
from wallet.models import Transfer


def can_pay(player: Player) -> bool:
    """Has a wallet to draw on, whatever is in it."""
    return player.is_person or (player.is_agent and player.owner_id is not None)


def payer_for(player: Player) -> Player:
    return player.owner if player.is_agent and player.owner else player


def spent_today(agent: Player) -> int:
    """What was given back doesn't count."""
    midnight = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    spends = Transfer.objects.filter(
        actor=agent, kind=Transfer.Kind.SPEND, created_at__gte=midnight, reversal__isnull=True
    )
    return -int(spends.aggregate(total=Sum("amount", default=0))["total"])


def check_allowance(agent: Player, price: int) -> None:
    """The caller holds the lock of the owner's wallet."""
    limit = Agent.objects.values_list("daily_limit", flat=True).get(pk=agent.pk)
    spent = spent_today(agent)
    if spent + price > limit:
        figures = {"price": price, "dailyLimit": limit, "spentToday": spent}
        message = _(
            "That costs %(price)d, and this agent has spent %(spentToday)d of its daily limit of "
            "%(dailyLimit)d credits. Its owner sets the limit at /agents."
        )
        raise Refusal(402, "daily_limit_reached", message % figures, details=figures)
