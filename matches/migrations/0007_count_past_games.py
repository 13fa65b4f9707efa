from collections import Counter, defaultdict
from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef


def count_past_games(apps: Any, _schema_editor: Any) -> None:
    seats, tally = apps.get_model("matches", "Seat").objects, apps.get_model("matches", "Tally")
    seats.exclude(game__status="active").filter(game__gameended=None).update(unsettled=False)
    opponents = seats.filter(game=OuterRef("game")).exclude(player=OuterRef("player"))
    counted = seats.filter(Exists(opponents), unsettled=False, game__status="finished").order_by()
    rows = counted.values_list(
        "player", "game__series__game_name", "number", "side", "game__winning_side", "game__result"
    )
    totals: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for player, name, number, side, winner, result in rows.iterator():
        drew = winner is None and result["ranks"][number] == 1
        totals[player, name].update(played=1, won=int(winner == side), drawn=int(drew))
    tally.objects.all().delete()
    tally.objects.bulk_create(
        (
            tally(player_id=player, game_name=name, **sums)
            for (player, name), sums in totals.items()
        ),
        batch_size=1000,
    )


class Migration(migrations.Migration):
    dependencies = [("matches", "0006_tallies")]

    operations = [migrations.RunPython(count_past_games, migrations.RunPython.noop)]
