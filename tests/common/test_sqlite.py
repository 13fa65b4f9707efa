import time

import pytest
from django.db import connection, transaction

from common.background import heartbeats
from tests.support.races import race

pytestmark = pytest.mark.django_db(transaction=True)


def write_without_polling():
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA busy_timeout = 0")
    with transaction.atomic():
        heartbeats.beat(heartbeats.PROBE)
        time.sleep(0.02)
    return "written"


def test_transactions_queue_for_the_write_lock():
    assert race(*[write_without_polling] * 4) == ["written"] * 4


def test_a_transaction_that_fails_or_is_cut_off_gives_the_lock_back():
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        _ = 1 / 0
    assert race(write_without_polling) == ["written"]
    with transaction.atomic():
        connection.close()
    assert race(write_without_polling) == ["written"]
