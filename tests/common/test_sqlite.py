import asyncio
import os
import time
from unittest import mock

import pytest
from django.db import connection, transaction

from common.background import heartbeats
from common.web import lanes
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


@pytest.mark.sqlite
def test_a_move_goes_before_other_work_that_waits_for_the_write_lock():
    order = []

    def write(name):
        with transaction.atomic():
            order.append(name)
            time.sleep(0.02)
        connection.close()

    async def queue_behind_a_writer():
        with transaction.atomic():
            writes = []
            for lane, name in [*[(lanes.shared, "other")] * 3, (lanes.moves, "move")]:
                writes.append(asyncio.ensure_future(lane.run("", write, name)))
                await asyncio.sleep(0.05)
        await asyncio.gather(*writes)

    with mock.patch.dict(os.environ, DJANGO_ALLOW_ASYNC_UNSAFE="1"):
        asyncio.run(queue_behind_a_writer())
    assert "move" in order[:2]  # It may be neck and neck with the first of them.
