"""Other players as one player sees them: found by name, online or not, and the score so far."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q

from accounts.blocks import kept_from
from accounts.models import Block, Follow, Player
from accounts.names import name_key
from accounts.online import is_online
from accounts.players import is_hidden_from
from common.web import rate_limits
from matches.head_to_head import HeadToHead, head_to_head
from portal.friends.relations import followed_by, may_block

MOST_FOUND = 20
SEARCHES = rate_limits.Rate(per_second=1, burst=30)


@dataclass(frozen=True)
class Acquaintance:
    player: Player
    is_online: bool
    is_followed: bool
    is_blocked: bool
    """By the viewer. Nothing shows a block in the other direction."""
    may_be_blocked: bool
    score: HeadToHead


def acquaintances(viewer: Player, players: Iterable[Player]) -> list[Acquaintance]:
    others = list(players)
    followed, blocked = (
        set(kind.objects.filter(player=viewer, other__in=others).values_list("other", flat=True))
        for kind in (Follow, Block)
    )
    online = {each.pk for each in others if is_online(each)}
    if online:
        online -= set(kept_from(viewer).filter(pk__in=online).values_list("pk", flat=True))
    scores = head_to_head(viewer, others)
    return [
        Acquaintance(
            player=each,
            is_online=each.pk in online,
            is_followed=each.pk in followed,
            is_blocked=each.pk in blocked,
            may_be_blocked=may_block(viewer, each),
            score=scores[each.pk],
        )
        for each in others
    ]


def friends_of(viewer: Player) -> list[Acquaintance]:
    """Those whom they follow. Whoever is online comes first."""
    followed = followed_by(viewer).select_related("agent")
    seen = acquaintances(viewer, (each for each in followed if not is_hidden_from(viewer, each)))
    return sorted(seen, key=lambda each: not each.is_online)


def find_by_name(viewer: Player, typed: str) -> list[Acquaintance]:
    """By the start of a name. A guest needs all of theirs, and one kept to an event is left out."""
    if not (key := name_key(typed.strip())):
        return []
    rate_limits.limit(f"searches:{viewer.controller_id}", SEARCHES)
    listed = Q(kind__in=[Player.Kind.PERSON, Player.Kind.AGENT])
    found = Player.objects.filter(
        listed | Q(kind=Player.Kind.GUEST, name_key=key),
        Q(made_for_event="") | Q(owner__isnull=False),
        name_key__startswith=key,
        is_active=True,
    ).exclude(pk=viewer.pk)
    return acquaintances(viewer, found.select_related("agent").order_by("name_key")[:MOST_FOUND])
