"""Gives each rating the evidence of the matches that it has had, in the order they were played."""

from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db import migrations

from ratings.scoring.intervals import estimate_from, evidence_of

AT_ONCE = 500


def weigh(apps: Any, schema_editor: Any) -> None:
    Outcome, Rating = (apps.get_model("ratings", name) for name in ("Outcome", "Rating"))
    sums: dict[int, tuple[float, float, int]] = {}

    def sums_in(season: int, rating: int) -> tuple[float, float]:
        weight, lead, last_season = sums.get(rating, (0, 0, season))
        kept = 0.5 ** (season - last_season)
        return weight * kept, lead * kept

    outcomes = Outcome.objects.select_related("verdict").order_by(
        "verdict__season", "verdict__series__finished_at", "verdict", "side"
    )
    changed: list[Any] = []
    for verdict, of_match in groupby(outcomes.iterator(), attrgetter("verdict")):
        sides = list(of_match)
        before = [estimate_from(*sums_in(verdict.season_id, each.rating_id)) for each in sides]
        for side, outcome in enumerate(sides):
            outcome.strength, outcome.deviation = before[side]
            if not verdict.unrated and not verdict.voided_by:
                weight, lead = sums_in(verdict.season_id, outcome.rating_id)
                shown = evidence_of(before, [each.rank for each in sides], side)
                sums[outcome.rating_id] = (
                    weight + shown.weight,
                    lead + shown.lead,
                    verdict.season_id,
                )
        changed += sides
        if len(changed) >= AT_ONCE:
            Outcome.objects.bulk_update(changed, ["strength", "deviation"])
            changed = []
    Outcome.objects.bulk_update(changed, ["strength", "deviation"])

    ids = list(sums)
    for first in range(0, len(ids), AT_ONCE):
        ratings = list(Rating.objects.filter(pk__in=ids[first : first + AT_ONCE]))
        for rating in ratings:
            rating.weight, rating.lead = sums_in(rating.season_id, rating.pk)
        Rating.objects.bulk_update(ratings, ["weight", "lead"])


class Migration(migrations.Migration):
    dependencies = [("ratings", "0003_levels_and_intervals")]

    operations = [migrations.RunPython(weigh, migrations.RunPython.noop)]
