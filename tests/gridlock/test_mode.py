"""Local mode lets in whoever reads its output, so nothing falls into it by accident."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.server import MANAGE, ROOT


def run(tmp_path, command, **environment):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = {"PATH": path, "PYTHONPATH": str(ROOT), "GRIDLOCK_DATA_DIR": str(tmp_path / "data")}
    return subprocess.run(command, env=env | environment, capture_output=True, text=True)


def assert_asks_for_the_mode(done, tmp_path):
    (line,) = done.stderr.splitlines()
    assert (done.returncode, "GRIDLOCK_MODE=production" in line) == (1, True)
    assert not (tmp_path / "data").exists()


def test_a_database_url_needs_the_mode_named(tmp_path):
    done = run(tmp_path, [*MANAGE, "check"], DATABASE_URL=f"postgres:///gridlock?host={tmp_path}")
    assert_asks_for_the_mode(done, tmp_path)


# The port is one that can't be listened on, so that a failing test serves nobody.
@pytest.mark.parametrize(
    "arguments", [["serve", "--host", "0.0.0.0"], ["--host=::"], ["--ho", ""], ["--host", "lan"]]
)
def test_a_host_beyond_loopback_needs_the_mode_named(tmp_path, arguments):
    assert_asks_for_the_mode(run(tmp_path, [*MANAGE, *arguments, "--port", "70000"]), tmp_path)


@pytest.mark.parametrize(
    ("host", "mode"), [("localhost", ""), ("::1", ""), ("127.0.0.2", ""), ("0.0.0.0", "local")]
)
def test_loopback_or_a_named_mode_gets_past_that_check(tmp_path, host, mode):
    (tmp_path / "data").write_text("A file in the folder's place stops it at the next step.")
    done = run(tmp_path, [*MANAGE, "--host", host], GRIDLOCK_MODE=mode)
    assert "Can't use the data folder" in done.stderr


def test_every_process_of_the_procfile_runs_in_production(tmp_path):
    for line in (ROOT / "Procfile").read_text().splitlines():
        done = run(tmp_path, ["sh", "-c", line.partition(": ")[2]], PORT="70000", SECRET_KEY="")
        assert "Production mode needs" in done.stderr, line


@pytest.mark.parametrize("name", ["TURNSTILE_SITE_KEY", "TURNSTILE_SECRET_KEY"])
def test_one_of_turnstiles_two_keys_does_not_leave_sign_ups_unchecked(tmp_path, name):
    done = run(tmp_path, [*MANAGE, "check"], SECRET_KEY="any", **{name: "key"})
    (line,) = done.stderr.splitlines()
    assert (done.returncode, "Turnstile needs both" in line) == (1, True)
