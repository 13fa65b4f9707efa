from typing import TypeVar

from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)


def locked(rows: QuerySet[Row]) -> QuerySet[Row]:
    """The order of locks is: tournament, series, challenge, game, tally, rating, wallet, flag.

    A plain FOR UPDATE also blocks foreign-key checks, which deadlocks even in the right order.
    """
    return rows.select_for_update(no_key=True, of=["self"]).order_by("pk")
