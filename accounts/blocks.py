"""Whom a block keeps apart. It works both ways, and a person's block covers their agents too."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Block, Player
from common.errors import Refusal


def has_blocked(player: Player, other: Player) -> bool:
    """One way only. Never let `other` learn the answer."""
    return Block.objects.filter(
        player__in=_with_owner(player), other__in=_with_owner(other)
    ).exists()


def block_between(one: Player, other: Player) -> bool:
    return bool(blocked_pairs([one, other]))


def blocked_pairs(players: Collection[Player]) -> set[frozenset[str]]:
    """The ids of each two of these who have a block between them. It takes one query at most."""
    covered = defaultdict(set)
    for player in players:
        for player_id in () if player.is_bot else _with_owner(player):
            covered[player_id].add(player.pk)
    if len(covered) < 2:
        return set()
    blocks = Block.objects.filter(player__in=covered, other__in=covered)
    return {
        frozenset((one, other))
        for blocker, blocked in blocks.values_list("player", "other")
        for one in covered[blocker]
        for other in covered[blocked]
        if one != other
    }


def kept_from(player: Player) -> QuerySet[Player]:
    """Everybody who has a block between them and this player, for use as a subquery."""
    own = _with_owner(player)
    blocked = Block.objects.filter(player__in=own).values("other")
    blockers = Block.objects.filter(other__in=own).values("player")
    named = blocked.union(blockers, all=True)
    agents = Player.objects.filter(owner__in=named).values("pk")
    return Player.objects.filter(pk__in=blocked.union(blockers, agents, all=True))


def blocked_by_you(other: Player) -> Refusal:
    """For whoever made the block, or their agent."""
    message = _("You have blocked %s. Unblock them first.") % other.name
    return Refusal(409, "blocked", message, details={"playerId": other.pk})


def _with_owner(player: Player) -> set[str]:
    return {player.pk, player.controller_id}
