"""How one player has done against others. It is for that player alone, so private games count."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import F, OuterRef, Subquery

from accounts.models import Player
from matches.models import Game, Seat

GAMES_COUNTED = 1000
"""The player's latest, so that the cost doesn't grow with their career."""


@dataclass(frozen=True)
class HeadToHead:
    won: int = 0
    drawn: int = 0
    lost: int = 0
    last_game_name: str = ""
    last_was_private: bool = False

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


def head_to_head(player: Player, others: Collection[Player]) -> dict[str, HeadToHead]:
    """By their ids. In a game of three or four, whoever placed higher has beaten the other."""
    latest = player.seats.order_by("-pk").values("game")[:GAMES_COUNTED]
    theirs = Seat.objects.filter(
        game__in=latest, player__in=others, game__status=Game.Status.FINISHED
    ).exclude(player=player)
    rows = theirs.order_by("pk").values(
        *("player", "number"),
        own_number=Subquery(player.seats.filter(game=OuterRef("game")).values("number")[:1]),
        result=F("game__result"),
        game_name=F("game__series__game_name"),
        is_private=F("game__series__is_private"),
    )
    counts, last = defaultdict[str, Counter[str]](Counter), {}
    for row in rows:
        ranks = row["result"]["ranks"]
        own, other = ranks[row["own_number"]], ranks[row["number"]]
        counts[row["player"]]["won" if own < other else "lost" if own > other else "drawn"] += 1
        last[row["player"]] = row["game_name"], row["is_private"]
    return {other.pk: HeadToHead() for other in others} | {
        other: HeadToHead(count["won"], count["drawn"], count["lost"], *last[other])
        for other, count in counts.items()
    }
