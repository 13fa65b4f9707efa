"""Django's SQLite backend, where a process's transactions queue for the one write lock.

SQLite only polls for it, ever more rarely, so a run of short transactions would starve a move.
"""

import threading
from contextlib import ExitStack

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from common.web import lanes

_writing = threading.Lock()
_behind_moves = threading.Lock()
"""All other work queues here first, so that a move never has a line of it to wait behind."""


class DatabaseWrapper(base.DatabaseWrapper):
    _turn = ExitStack()

    def _start_transaction_under_autocommit(self) -> None:
        with ExitStack() as turn:
            for lock in [_writing] if lanes.moves.has_this_thread() else [_behind_moves, _writing]:
                if not lock.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
                    raise OperationalError("database is locked")
                turn.callback(lock.release)
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
            self._turn = turn.pop_all()

    def _set_autocommit(self, autocommit: bool) -> None:
        self._turn.close()
        super()._set_autocommit(autocommit)  # type: ignore[misc]

    def _close(self) -> None:
        with self._turn:
            super()._close()  # type: ignore[misc]
