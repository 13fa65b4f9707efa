"""Each player's wins, draws and losses. They are public, so a private game doesn't count.

Nor does an aborted game, or a game against oneself.
"""

from collections import Counter
from collections.abc import Iterable
from operator import itemgetter
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

import engine
from accounts.models import Player
from common.db.locks import locked
from matches.access import visible_to
from matches.models import Game, Seat, Tally
from matches.splits import OUTCOMES, add_to_splits, recount_splits


def record_of(player: Player) -> list[dict[str, Any]]:
    """Its tallies, and the games that have ended but are not in them yet."""
    totals = {name: Counter[str]() for name in engine.games}
    unsettled = player.seats.filter(unsettled=True)
    for row in (*player.tallies.values("game_name", *OUTCOMES), *_counted(unsettled)):
        totals[row["game_name"]].update({outcome: row[outcome] for outcome in OUTCOMES})
    return [
        {
            "rules": engine.games[name],
            **{outcome: total[outcome] for outcome in OUTCOMES},
            "lost": total["played"] - total["won"] - total["drawn"],
        }
        for name, total in totals.items()
    ]


def add_to_tallies(game_id: str) -> None:
    """Once, as the game is settled."""
    for row in sorted(_counted(Seat.objects.filter(game=game_id)), key=itemgetter("player")):
        tally = _made(row["player"], [row["game_name"]])
        tally.update(**{outcome: F(outcome) + row[outcome] for outcome in OUTCOMES})
    add_to_splits(game_id)


def recount(players: Iterable[Player]) -> None:
    """After a merge, which also turns the two players' meetings into games against oneself."""
    in_order = sorted(players, key=lambda each: each.pk)
    for player in in_order:
        # Locked first: a game that is being settled is then either counted here or added later.
        tallies = _made(player.pk, sorted(engine.games))
        list(locked(tallies).values("pk"))
        tallies.update(**dict.fromkeys(OUTCOMES, 0))
        for row in _counted(player.seats.filter(unsettled=False)):
            counts = {outcome: row[outcome] for outcome in OUTCOMES}
            tallies.filter(game_name=row["game_name"]).update(**counts)
    recount_splits(in_order)


def _made(player_id: str, game_names: list[str]) -> QuerySet[Tally]:
    rows = (Tally(player_id=player_id, game_name=name) for name in game_names)
    Tally.objects.bulk_create(rows, ignore_conflicts=True)
    return Tally.objects.filter(player=player_id, game_name__in=game_names)


def _counted(seats: QuerySet[Seat]) -> QuerySet[Any]:
    most_seats = max(max(rules.player_counts) for rules in engine.games.values())
    placed_first = Q()
    for number in range(most_seats):
        placed_first |= Q(number=number, **{f"game__result__ranks__{number}": 1})
    public = visible_to(None).filter(pk=OuterRef("game"))
    opponents = Seat.objects.filter(game=OuterRef("game")).exclude(player=OuterRef("player"))
    return (
        seats.filter(Exists(opponents), Exists(public), game__status=Game.Status.FINISHED)
        .values("player", game_name=F("game__series__game_name"))
        .order_by()
        .annotate(
            played=Count("pk"),
            won=Count("pk", filter=Q(game__winning_side=F("side"))),
            drawn=Count("pk", filter=placed_first & Q(game__winning_side=None)),
        )
    )
