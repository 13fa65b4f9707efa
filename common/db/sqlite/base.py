"""Django's SQLite backend, where a process's transactions queue for the one write lock.

SQLite only polls for it, ever more rarely, so a run of short transactions would starve a move.
"""

import threading
from contextlib import ExitStack

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_writing = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    _turn = ExitStack()

    def _start_transaction_under_autocommit(self) -> None:
        if not _writing.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        with ExitStack() as turn:
            turn.callback(_writing.release)
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
            self._turn = turn.pop_all()

    def _set_autocommit(self, autocommit: bool) -> None:
        self._turn.close()
        super()._set_autocommit(autocommit)  # type: ignore[misc]

    def _close(self) -> None:
        with self._turn:
            super()._close()  # type: ignore[misc]
