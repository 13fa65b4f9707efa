"""Follows and blocks, when accounts are merged, exported or deleted."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet
from typing_extensions import TypedDict

from accounts.models import Block, Follow, Player
from accounts.online import show_online
from toolkit.shapes import Name, PlayerId


class ExportedRelation(TypedDict):
    playerId: PlayerId
    name: Name
    since: datetime


class ExportedFriends(TypedDict):
    following: list[ExportedRelation]
    blocked: list[ExportedRelation]
    showsOnline: bool
    lastOnlineAt: datetime | None


def hand_over_relations(source: Player, target: Player, **_signal: Any) -> None:
    """In both directions, so nobody gets out of a block by signing up or by a merge."""
    both = [source.pk, target.pk]
    one_household = [*both, *Player.objects.filter(owner__in=both).values_list("pk", flat=True)]
    Block.objects.filter(player__in=one_household, other__in=one_household).delete()
    Follow.objects.filter(player__in=both, other__in=both).delete()
    for relations in (Follow.objects, Block.objects):
        for end, far_end in (("player", "other"), ("other", "player")):
            had_already = relations.filter(**{end: target}).values(far_end)
            relations.filter(**{end: source, f"{far_end}__in": had_already}).delete()
            relations.filter(**{end: source}).update(**{end: target})
    blocked = Block.objects.filter(player=target).values("other")
    Follow.objects.filter(player=target, other__in=blocked).delete()
    blockers = Block.objects.filter(other=target).values("player")
    Follow.objects.filter(player__in=blockers, other=target).delete()
    if not source.shows_online:
        show_online(target, False)


def export_relations(player: Player) -> ExportedFriends:
    """Who follows or blocks this player is other people's data."""
    return {
        "following": _exported(Follow.objects.filter(player=player)),
        "blocked": _exported(Block.objects.filter(player=player)),
        "showsOnline": player.shows_online,
        "lastOnlineAt": player.online_at,
    }


def _exported(relations: QuerySet[Follow] | QuerySet[Block]) -> list[ExportedRelation]:
    return [
        {"playerId": row.other_id, "name": row.other.name, "since": row.created_at}
        for row in relations.select_related("other").order_by("pk")
    ]


def erase_relations(players: Sequence[Player], **_signal: Any) -> None:
    for relations in (Follow.objects, Block.objects):
        relations.filter(Q(player__in=players) | Q(other__in=players)).delete()
    Player.objects.filter(Q(pk=players[0].pk) | Q(merged_into=players[0])).update(online_at=None)
