"""Programs that an agent's author runs: examples, the skill, pasted commands."""

import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.support.server import wait_until


def bare_environment(**settings):
    """With no key, proxy or model endpoint of whoever runs the tests."""
    return {"PATH": os.environ["PATH"], "PYTHONDONTWRITEBYTECODE": "1", **settings}


def needs(*programs):
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"needs {program}")


def run(command, folder=None, status=0, **settings):
    done = subprocess.run(
        command,
        cwd=folder,
        env=bare_environment(**settings),
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


class Running:
    """A command that goes on until it is stopped. Its home is `folder`."""

    def __init__(self, command, folder, **settings):
        handle, self.log = tempfile.mkstemp(suffix=".log", dir=folder)
        env = bare_environment(HOME=str(folder), **settings)
        with os.fdopen(handle, "w") as log:
            self.process = subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log)

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.process.kill()
        self.process.wait()
        print(self.output)
        assert "Traceback" not in self.output

    @property
    def output(self):
        return Path(self.log).read_text()

    def says(self, pattern):
        wait_until(lambda: re.search(pattern, self.output) or self.process.poll() is not None, 120)
        found = re.search(pattern, self.output)
        assert found, self.output
        return found

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(120)


def first_move_in(text):
    """What a language model would make of a turn's text: its game's id, and a move with a nonce."""
    game_id = re.search(r", game (\S+), turn", text)[1]
    nonce = re.search(r'with "nonce": (\d+)', text)[1]
    return game_id, {**move_listed_first(text), "nonce": int(nonce)}


def move_listed_first(text):
    template, _, rest = re.search(r"\nValid moves\..*\n +(.*)", text)[1].partition(" ")
    return json.loads(template.replace("?", rest.removeprefix("where ? is one of ").split(" ")[0]))
