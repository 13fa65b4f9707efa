from collections.abc import Iterator
from typing import TypeVar

from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)


def in_batches(rows: QuerySet[Row], size: int = 100) -> Iterator[Row]:
    """Like `iterator()`, with no cursor left open, so that a reply can be made as it is read."""
    ids = list(rows.values_list("pk", flat=True))
    for at in range(0, len(ids), size):
        yield from rows.filter(pk__in=ids[at : at + size])
