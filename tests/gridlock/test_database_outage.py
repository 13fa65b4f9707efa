import psycopg
import pytest
from django.db import connection
from psycopg_pool import ConnectionPool
from psycopg_pool.base import AttemptWithBackoff


@pytest.mark.postgres
def test_a_waiting_request_gets_the_database_soon_after_a_long_outage(db, monkeypatch):
    # The pool's delay is made as long as it grows to be after a minute of failures.
    monkeypatch.setattr(AttemptWithBackoff, "INITIAL_DELAY", 64)
    refusals = [psycopg.OperationalError("the database system is starting up")] * 5

    class BackSoon(psycopg.Connection):
        @classmethod
        def connect(cls, *args, **options):
            if refusals:
                raise refusals.pop()
            return super().connect(*args, **options)

    pool = ConnectionPool(
        connection_class=BackSoon,
        kwargs=connection.get_connection_params(),
        open=False,
        **connection.settings_dict["OPTIONS"]["pool"],
    )
    with pool, pool.connection() as served:
        assert served.execute("SELECT 1").fetchone() == (1,)
