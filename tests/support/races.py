import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from django.db import connection, transaction

from common.db.locks import locked
from common.errors import Refusal


def race(*calls):
    """Runs the calls at once, each on its own connection. A Refusal is returned, not raised."""
    start = threading.Barrier(len(calls))

    def run(call):
        start.wait(timeout=10)
        try:
            return call()
        except Refusal as refused:
            return refused
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


@contextmanager
def locked_elsewhere(rows):
    """By another connection, until the block ends."""
    is_locked, is_done = threading.Event(), threading.Event()

    def hold():
        with transaction.atomic():
            list(locked(rows))
            is_locked.set()
            is_done.wait()
        connection.close()

    (holder := threading.Thread(target=hold)).start()
    try:
        assert is_locked.wait(30)
        yield
    finally:
        is_done.set()
        holder.join()
