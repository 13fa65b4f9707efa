"""What an owner takes away of their agents, and what is erased when they go."""

from collections.abc import Iterator, Sequence
from typing import Any

from accounts.models import Agent, Player
from common.db.batches import in_batches
from gateway.deliveries import delivery_as_json
from gateway.models import Delivery
from gateway.profiles import own_profile
from gateway.shapes import LoggedDelivery, OwnAgentProfile


def export_agent(player: Player) -> OwnAgentProfile | None:
    return own_profile(player.agent) if player.is_agent else None


def export_deliveries(player: Player) -> Iterator[LoggedDelivery] | None:
    if not player.is_agent:
        return None
    return map(delivery_as_json, in_batches(player.deliveries.order_by("id"), size=20))


def erase_agents(players: Sequence[Player], **_signal: Any) -> None:
    Agent.objects.filter(player__in=players).update(
        key_hash="",
        webhook_secret="",
        callback_url="",
        callback_token="",
        version="",
        model="",
        description="",
        homepage="",
        reason_live=False,
        auto_join=False,
        accept_challenges=False,
        daily_limit=0,
    )
    Delivery.objects.filter(agent__in=players).delete()
