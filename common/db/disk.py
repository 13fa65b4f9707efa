"""A full disk may still have room for a heartbeat, so health also hears of writes that fail."""

import time

REMEMBERED_SECONDS = 30
# SQLite's full, failing and read-only disks, and then PostgreSQL's.
_ERROR_CODES = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "53100", "58030", "25006")

_failed_at: float | None = None


def note(error: Exception) -> None:
    """Remembers a database's error if its disk is the cause."""
    global _failed_at
    cause = error.__cause__
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
    if code.startswith(_ERROR_CODES):
        _failed_at = time.monotonic()


def failed_lately() -> bool:
    return _failed_at is not None and time.monotonic() - _failed_at < REMEMBERED_SECONDS
