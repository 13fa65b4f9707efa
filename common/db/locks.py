from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.db import OperationalError, connection
from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)


_LOCK_NOT_AVAILABLE = "55P03"


class Busy(Exception):
    """A lock is taken, and the caller would rather try again than hold its thread."""


def locked(rows: QuerySet[Row], *, skip_taken: bool = False) -> QuerySet[Row]:
    """The order of locks is: tournament, series, challenge, game, tally, rating, wallet, flag.

    A plain FOR UPDATE also blocks foreign-key checks, which deadlocks even in the right order.
    """
    return rows.select_for_update(no_key=True, of=["self"], skip_locked=skip_taken).order_by("pk")


def lock_named(name: str) -> None:
    """Until the transaction ends, where there is no row to lock. It comes before any row's lock.

    SQLite's transactions already go one at a time.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [name])


@contextmanager
def without_waiting() -> Iterator[None]:
    """Raises Busy if a lock stays taken for a moment. The transaction must then be rolled back."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = '10ms'")
    try:
        yield
    except OperationalError as error:
        if getattr(error.__cause__, "sqlstate", None) == _LOCK_NOT_AVAILABLE:
            raise Busy from None
        raise
