import pytest

from gridlock.management.commands.worker import Command as Worker
from matches.bots import claims


@pytest.mark.parametrize("asked", [1, 4])
def test_the_bots_have_one_more_process_so_that_a_review_takes_none_of_theirs(asked, monkeypatch):
    monkeypatch.setattr(claims, "_exam_processes", [])
    workers = Worker().celery_commands({"queues": "celery,bots", "concurrency": asked})
    processes = {each[1]: each[2] for each in workers}
    assert processes["--queues=celery"] == f"--concurrency={asked}"
    assert processes["--queues=bots"] == f"--concurrency={asked + 1}"
