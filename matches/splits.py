"""A player's results by version, opponent, map, seat and ending, of the games that tallies count.

They are added up as games are settled, so reading them costs the same however many there were.
Every writer here holds the locks of the tallies that it splits.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter, itemgetter

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from accounts.models import Player
from matches.access import visible_to
from matches.models import Game, Seat, Split

MOST_ROWS = 20
"""Of the latest versions, and of the most frequent opponents."""

_KEY = ("player_id", "game_name", "by", "value")
OUTCOMES = ("played", "won", "drawn")
Counts = dict[tuple[str, ...], Counter[str]]
"""Outcomes, by a split's player, game, `by` and value."""


def splits_of(player: Player, game_name: str) -> dict[str, list[Split]]:
    """In one statement. A split by opponent has that player's name as its `opponent_name`."""
    own = player.splits.filter(game_name=game_name)
    latest = own.filter(by=Split.By.VERSION).order_by("-id").values("pk")[:MOST_ROWS]
    frequent = own.filter(by=Split.By.OPPONENT).order_by("-played").values("pk")[:MOST_ROWS]
    few = own.filter(by__in=[Split.By.MAP, Split.By.SEAT, Split.By.ENDING]).values("pk")
    name = Player.objects.filter(pk=OuterRef("value")).values("username")
    named = Split.objects.annotate(opponent_name=Subquery(name))  # type: ignore[no-redef]
    first, *rest = (named.filter(pk__in=ids) for ids in (latest, frequent, few))
    splits: dict[str, list[Split]] = {by: [] for by in Split.By.values}
    for split in sorted(first.union(*rest, all=True), key=attrgetter("value")):
        splits[split.by].append(split)
    splits[Split.By.VERSION].sort(key=attrgetter("pk"), reverse=True)
    splits[Split.By.OPPONENT].sort(key=attrgetter("played"), reverse=True)
    return splits


def add_to_splits(counts: Counts) -> None:
    keys = (Q(**dict(zip(_KEY, key, strict=True))) for key in counts)
    if counts:
        _add(counts, Split.objects.filter(Q(*keys, _connector=Q.OR)))


def replace_splits(player: Player, counts: Counts) -> None:
    player.splits.all().delete()
    _store(counts)


def merge_as_opponents(source: Player, target: Player) -> None:
    """In the splits of those whom the two have met. Call it once the target's are recounted."""
    met = target.splits.filter(by=Split.By.OPPONENT).values("value")
    theirs = Split.objects.filter(player__in=met, by=Split.By.OPPONENT)
    old = theirs.filter(value=source.pk)
    counts: Counts = {
        (split.player_id, split.game_name, split.by, target.pk): _outcomes(split) for split in old
    }
    _add(counts, theirs.filter(value=target.pk))
    old.delete()


def _add(counts: Counts, stored: Iterable[Split]) -> None:
    for split in stored:
        if (key := tuple(getattr(split, name) for name in _KEY)) in counts:
            counts[key].update(_outcomes(split))
    _store(counts)


def _store(counts: Counts) -> None:
    Split.objects.bulk_create(
        (Split(**dict(zip(_KEY, key, strict=True)), **count) for key, count in counts.items()),
        batch_size=1000,
        update_conflicts=True,
        update_fields=OUTCOMES,
        unique_fields=["player", "game_name", "by", "value"],
    )


def _outcomes(split: Split) -> Counter[str]:
    return Counter({outcome: getattr(split, outcome) for outcome in OUTCOMES})


def counts_in(seats: QuerySet[Seat]) -> Counts:
    """`seats` are all those of some games."""
    # As a plain filter, the status would lead SQLite to read every finished game.
    is_counted = Exists(visible_to(None).filter(pk=OuterRef("game"), status=Game.Status.FINISHED))
    rows = (
        seats.filter(is_counted)
        .order_by("game__created_at", "game")
        .values(
            *("game", "number", "side", "player", "player__kind", "version"),
            *("game__series__game_name", "game__winning_side", "game__result"),
            "game__state__options__map",
        )
    )
    counts: Counts = defaultdict(Counter)
    for _game, of_game in groupby(rows, itemgetter("game")):
        table = list(of_game)
        for seat in table:
            if not (opponents := {other["player"] for other in table} - {seat["player"]}):
                continue
            result, winner = seat["game__result"], seat["game__winning_side"]
            parts = [(Split.By.SEAT, seat["number"]), (Split.By.ENDING, result["reason"])]
            parts += [(Split.By.OPPONENT, opponent) for opponent in opponents]
            if seat["player__kind"] == Player.Kind.AGENT:
                parts.append((Split.By.VERSION, seat["version"]))
            if map_name := seat["game__state__options__map"]:
                parts.append((Split.By.MAP, map_name))
            for by, value in parts:
                counts[
                    seat["player"], seat["game__series__game_name"], by.value, str(value)
                ].update(
                    played=1,
                    won=int(winner == seat["side"]),
                    drawn=int(winner is None and result["ranks"][seat["number"]] == 1),
                )
    return counts
