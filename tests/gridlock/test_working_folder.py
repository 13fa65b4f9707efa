import os
import subprocess
import sys

from tests.support.server import ROOT

THINK = """
import engine, gridlock.celery
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
with ProcessPoolExecutor(1, get_context("spawn")) as pool:
    print(pool.submit(engine.bot("random"), engine.new_game("ultimate").turn(0)).result())
"""


def test_an_authors_own_modules_are_not_imported_by_the_processes_of_a_servers_bots(tmp_path):
    for name in ("engine", "common"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('an agent of mine')")
    (tmp_path / "elsewhere").mkdir()
    (script := tmp_path / "elsewhere" / "think.py").write_text(
        "if __name__ == '__main__':" + THINK.replace("\n", "\n    ")
    )
    env = os.environ | {"PYTHONPATH": str(ROOT), "GRIDLOCK_DATA_DIR": str(tmp_path / "data")}
    done = subprocess.run([sys.executable, script], cwd=tmp_path, env=env, capture_output=True)
    assert b"'type'" in done.stdout, done.stderr
