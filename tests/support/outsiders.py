"""Programs that an agent's author runs: examples, the skill, pasted commands."""

import json
import os
import re
import shutil
import subprocess

import pytest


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


def first_move_in(text):
    """What a language model would make of a turn's text: its game's id, and a move with a nonce."""
    game_id = re.search(r", game (\S+), turn", text)[1]
    nonce = re.search(r'with "nonce": (\d+)', text)[1]
    return game_id, {**move_listed_first(text), "nonce": int(nonce)}


def move_listed_first(text):
    template, _, rest = re.search(r"\nValid moves\..*\n +(.*)", text)[1].partition(" ")
    return json.loads(template.replace("?", rest.removeprefix("where ? is one of ").split(" ")[0]))
