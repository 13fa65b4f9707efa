from collections import Counter, defaultdict
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db import migrations


def split_past_games(apps: Any, _schema_editor: Any) -> None:
    """One player at a time, so that it needs no more memory than the busiest of them does."""
    seats, split = apps.get_model("matches", "Seat").objects, apps.get_model("matches", "Split")
    split.objects.all().delete()
    tallied = apps.get_model("matches", "Tally").objects.values_list("player", "player__kind")
    for player, kind in list(tallied.distinct()):
        games = seats.filter(player=player, unsettled=False, game__status="finished").values("game")
        rows = (
            seats.filter(game__in=games)
            .order_by("game")
            .values_list(
                *("game", "player", "number", "side", "game__series__game_name"),
                *("game__winning_side", "game__result", "game__state__options__map"),
            )
        )
        totals: defaultdict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
        for _game, of_game in groupby(rows.iterator(), itemgetter(0)):
            table = list(of_game)
            opponents = {row[1] for row in table} - {player}
            for _id, holder, number, side, name, winner, result, map_name in table:
                if holder != player or not opponents:
                    continue
                parts = [("seat", str(number)), ("ending", result["reason"])]
                parts += [("opponent", opponent) for opponent in opponents]
                parts += [("version", "")] if kind == "agent" else []
                parts += [("map", map_name)] if map_name else []
                drew = winner is None and result["ranks"][number] == 1
                for by, value in parts:
                    totals[name, by, value].update(
                        played=1, won=int(winner == side), drawn=int(drew)
                    )
        split.objects.bulk_create(
            (
                split(player_id=player, game_name=name, by=by, value=value, **sums)
                for (name, by, value), sums in totals.items()
            ),
            batch_size=1000,
        )


class Migration(migrations.Migration):
    dependencies = [("matches", "0011_commentary_and_splits")]

    operations = [migrations.RunPython(split_past_games, migrations.RunPython.noop)]
