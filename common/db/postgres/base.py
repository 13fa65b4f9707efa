"""Django's PostgreSQL backend, with a check of pooled connections that costs no round trip."""

import selectors
from typing import Any

from django.db.backends.postgresql import base

_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        while self.pool and _has_been_hung_up_on(connection):
            connection.close()
            self.pool.putconn(connection)
            connection = super().get_new_connection(conn_params)
        return connection

    def _configure_connection(self, connection: Any) -> bool:
        # PostgreSQL would spend seconds compiling a wide query that then runs in a millisecond.
        connection.execute("SET jit = off")
        super()._configure_connection(connection)  # type: ignore[misc]
        return True  # That there is something to commit.


def _has_been_hung_up_on(connection: Any) -> bool:
    """All that a server says to an idle connection is goodbye."""
    with _Selector() as selector:
        selector.register(connection.fileno(), selectors.EVENT_READ)
        return bool(selector.select(timeout=0))
