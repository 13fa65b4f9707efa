import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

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
