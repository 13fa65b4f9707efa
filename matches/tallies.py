"""Each player's wins, draws and losses. They are public, so a private game doesn't count.

Nor does an aborted game, or a game against oneself.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import F, QuerySet

import engine
from accounts.models import Player
from common.db.locks import locked
from matches.models import GameEnded, Seat, Split, Tally
from matches.splits import OUTCOMES, Counts, add_to_splits, counts_in, replace_splits


def record_of(player: Player) -> list[dict[str, Any]]:
    """Its tallies, and the games that have ended but are not in them yet."""
    totals = {name: Counter[str]() for name in engine.games}
    for row in player.tallies.values("game_name", *OUTCOMES):
        totals[row["game_name"]].update({outcome: row[outcome] for outcome in OUTCOMES})
    # By `unsettled` alone, PostgreSQL expects many of a busy player, and reads every seat there is.
    just_ended = player.seats.filter(unsettled=True, game__in=GameEnded.objects.values("game"))
    for (_player_id, name), total in _totals(_own_counts(player, just_ended)).items():
        totals[name].update(total)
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
    counts = counts_in(Seat.objects.filter(game=game_id))
    for (player_id, name), total in sorted(_totals(counts).items()):
        _made(player_id, [name]).update(**{each: F(each) + total[each] for each in OUTCOMES})
    add_to_splits(counts)


def recount(players: Iterable[Player]) -> None:
    """After a merge, which also turns the two players' meetings into games against oneself."""
    for player in sorted(players, key=lambda each: each.pk):
        # Locked first: a game that is being settled is then either counted here or added later.
        tallies = _made(player.pk, sorted(engine.games))
        list(locked(tallies).values("pk"))
        tallies.update(**dict.fromkeys(OUTCOMES, 0))
        counts = _own_counts(player, player.seats.filter(unsettled=False))
        for (_player_id, name), total in _totals(counts).items():
            tallies.filter(game_name=name).update(**total)
        replace_splits(player, counts)


def _made(player_id: str, game_names: list[str]) -> QuerySet[Tally]:
    rows = (Tally(player_id=player_id, game_name=name) for name in game_names)
    Tally.objects.bulk_create(rows, ignore_conflicts=True)
    return Tally.objects.filter(player=player_id, game_name__in=game_names)


def _own_counts(player: Player, seats: QuerySet[Seat]) -> Counts:
    counts = counts_in(Seat.objects.filter(game__in=seats.values("game")))
    return {key: count for key, count in counts.items() if key[0] == player.pk}


def _totals(counts: Counts) -> dict[tuple[str, str], Counter[str]]:
    """By player and game. Each result is in exactly one of the splits by seat."""
    totals = defaultdict[tuple[str, str], Counter[str]](Counter)
    for (player_id, game_name, by, _value), count in counts.items():
        if by == Split.By.SEAT:
            totals[player_id, game_name].update(count)
    return totals
