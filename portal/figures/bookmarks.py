"""Reading each row of an append-only table once, though ids are not committed in their order."""

from datetime import timedelta
from typing import Any

from django.db.models import BooleanField, QuerySet
from django.db.models.expressions import RawSQL
from django.utils import timezone

from portal.models import Bookmark

# A missing id was rolled back, or its transaction is still open. None stays open this long.
GAP_AWAITED_FOR = timedelta(days=1)
MOST_GAPS = 100


def take_new_ids(bookmark: Bookmark, rows: QuerySet[Any], most: int) -> list[int]:
    """Moves the bookmark past them. The caller sums them in the same transaction."""
    now, ids = timezone.now().timestamp(), rows.order_by("pk").values_list("pk", flat=True)
    late = sorted(ids.order_by().filter(_within(bookmark.gaps))) if bookmark.gaps else []
    fresh = list(ids.filter(pk__gt=bookmark.last_id)[:most])
    gaps = [
        [*gap, since]
        for first, last, since in bookmark.gaps
        if now - since < GAP_AWAITED_FOR.total_seconds()
        for gap in _missing(first, last, [each for each in late if first <= each <= last])
    ]
    if fresh:
        gaps += [[*gap, now] for gap in _missing(bookmark.last_id + 1, fresh[-1], fresh)]
        bookmark.last_id = fresh[-1]
    if fresh or gaps != bookmark.gaps:
        bookmark.gaps = gaps[-MOST_GAPS:]
        bookmark.save()
    return late + fresh


def _within(gaps: list[list[Any]]) -> RawSQL:
    """As text, because this many Q objects take longer to build than the query takes to run."""
    spans = " OR ".join(f"id BETWEEN {first:d} AND {last:d}" for first, last, _since in gaps)
    return RawSQL(spans, [], output_field=BooleanField())


def _missing(first: int, last: int, present: list[int]) -> list[tuple[int, int]]:
    edges = zip([first - 1, *present], [*present, last + 1], strict=True)
    return [(below + 1, above - 1) for below, above in edges if above - below > 1]
