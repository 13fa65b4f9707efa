"""Following and blocking. The other player is never told of either."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.blocks import blocked_by_you, has_blocked
from accounts.models import Block, Follow, Player
from common.errors import Refusal, malformed
from common.web import rate_limits
from matches.setup.challenges import leave_challenges_with

MOST_FOLLOWED = 200
MOST_BLOCKED = 500
NEW_TIES = rate_limits.Rate(per_second=1 / 5, burst=60)


def followed_by(player: Player) -> QuerySet[Player]:
    return _chosen(Follow, player)


def blocked_by(player: Player) -> QuerySet[Player]:
    return _chosen(Block, player)


def follow(player: Player, other: Player) -> None:
    if other == player or other.is_bot:
        raise malformed(_("You can't follow yourself, or a house bot."))
    if has_blocked(player, other):
        raise blocked_by_you(other)
    _count_change(player)
    if followed_by(player).exclude(pk=other.pk).count() >= MOST_FOLLOWED:
        message = _("You follow %d players, which is the most. Unfollow one first.")
        raise Refusal(409, "too_many_followed", message % MOST_FOLLOWED)
    Follow.objects.get_or_create(player=player, other=other)


def unfollow(player: Player, other_id: str) -> None:
    Follow.objects.filter(player=player, other=other_id).delete()


def may_block(player: Player, other: Player) -> bool:
    return not other.is_bot and other.controller_id != player.controller_id


def block(player: Player, other: Player) -> None:
    """Games in play go on. The other keeps following, since losing that would tell them."""
    if not may_block(player, other):
        raise malformed(_("You can't block yourself, your own agents or a house bot."))
    _count_change(player)
    if blocked_by(player).exclude(pk=other.pk).count() >= MOST_BLOCKED:
        message = _("You have blocked %d players, which is the most. Unblock one first.")
        raise Refusal(409, "too_many_blocked", message % MOST_BLOCKED)
    with transaction.atomic():
        leave_challenges_with(player, other)
        Block.objects.get_or_create(player=player, other=other)
        unfollow(player, other.pk)


def unblock(player: Player, other_id: str) -> None:
    Block.objects.filter(player=player, other=other_id).delete()


def _chosen(kind: type[Follow | Block], player: Player) -> QuerySet[Player]:
    others = kind.objects.filter(player=player).values("other")
    return Player.objects.filter(pk__in=others, is_active=True).order_by("name_key")


def _count_change(player: Player) -> None:
    rate_limits.limit(f"ties:{player.controller_id}", NEW_TIES)
