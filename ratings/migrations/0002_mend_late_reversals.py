"""Version 0.1.0 voided, restored and corrected a past season's match as if no reset had come."""

from bisect import bisect_right
from typing import Any

from django.db import migrations


def mend(apps: Any, schema_editor: Any) -> None:
    Change, Rating, Season, Verdict = (
        apps.get_model("ratings", name) for name in ("Change", "Rating", "Season", "Verdict")
    )
    starts = list(Season.objects.order_by("number").values_list("started_at", flat=True))
    # A match's own change has no reason. Every later row about it has one.
    for change in list(Change.objects.exclude(series=None).exclude(reason="").order_by("pk")):
        posted_in = bisect_right(starts, change.at)
        resets_before = posted_in - Verdict.objects.get(pk=change.series_id).season_id
        if resets_before <= 0 or not change.amount:
            continue
        rating = Rating.objects.get(pk=change.rating_id)
        excess = change.amount * (1 - 0.5**resets_before) * 0.5 ** (rating.season_id - posted_in)
        rating.value -= excess
        rating.save(update_fields=["value"])
        Change.objects.create(
            rating=rating,
            kind="reversal",
            series_id=change.series_id,
            amount=-excess,
            after=rating.value,
            reason="A season's reset had already taken back this part.",
        )


class Migration(migrations.Migration):
    dependencies = [("ratings", "0001_initial")]

    operations = [migrations.RunPython(mend)]
