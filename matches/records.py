from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q

import engine
from accounts.models import Player
from matches.models import Game, Seat


def record_of(player: Player) -> list[dict[str, Any]]:
    """Wins, draws and losses in each game. Aborted games and games against oneself don't count."""
    most_seats = max(max(rules.player_counts) for rules in engine.games.values())
    placed_first = Q()
    for number in range(most_seats):
        placed_first |= Q(number=number, **{f"game__result__ranks__{number}": 1})
    opponents = Seat.objects.filter(game=OuterRef("game")).exclude(player=player)
    counts = (
        player.seats.filter(Exists(opponents), game__status=Game.Status.FINISHED)
        .values(name=F("game__series__game_name"))
        .order_by()
        .annotate(
            played=Count("pk"),
            won=Count("pk", filter=Q(game__winning_side=F("side"))),
            drawn=Count("pk", filter=placed_first & Q(game__winning_side=None)),
        )
        .annotate(lost=F("played") - F("won") - F("drawn"))
    )
    by_name = {row["name"]: row for row in counts}
    nothing = {"played": 0, "won": 0, "drawn": 0, "lost": 0}
    return [{"rules": rules, **by_name.get(name, nothing)} for name, rules in engine.games.items()]
