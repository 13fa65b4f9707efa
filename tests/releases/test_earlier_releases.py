"""What users stored with any release still opens, and programs written against it still work."""

import json
import lzma
import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

import engine
from portal.pages.api_reference import openapi_document
from tests.releases.faces import api_demands, api_offers, engine_face
from tests.support.server import AUDITS, MANAGE

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/engine.json"))
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)

USE_IT = f"""
{AUDITS}
from django.contrib.auth import authenticate
from django.test import Client
from matches.models import Action, Ending, Game
from tests.support.cast import PASSWORD
from tournaments.models import Tournament

browser = Client(headers={{"Host": "localhost"}})
browser.force_login(authenticate(username="Alice", password=PASSWORD))
assert browser.get("/api/v1/wallet/history").json()["history"][-1]["amount"] == 50
assert Ending.objects.filter(kind="resign").count() == Action.objects.filter(kind="resign").count()
rows = [*Game.objects.all(), *Tournament.objects.all()]
for path in ["/wallet", "/players/Alice", *(row.get_absolute_url() for row in rows)]:
    assert browser.get(path).status_code == 200, path
"""


def kept(release, name):
    return json.loads(lzma.decompress((release / f"{name}.json.xz").read_bytes()))


def row_counts(path):
    with closing(sqlite3.connect(path)) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {t: database.execute(f'SELECT count(*) FROM "{t}"').fetchone()[0] for (t,) in tables}


def test_its_database_migrates_with_every_row_and_is_usable(release, tmp_path):
    path = tmp_path / "gridlock.sqlite3"
    with closing(sqlite3.connect(path)) as database:
        database.executescript(lzma.decompress((release / "database.sql.xz").read_bytes()).decode())
    before = row_counts(path)
    env = {"PATH": os.environ["PATH"], "GRIDLOCK_DATA_DIR": str(tmp_path)}

    done = subprocess.run([*MANAGE, "shell", "-c", USE_IT], env=env, capture_output=True, text=True)

    assert done.returncode == 0, done.stderr
    after = row_counts(path)
    assert {table for table, count in before.items() if after.get(table, 0) < count} == set()


def test_its_saved_games_show_the_same_and_play_on_to_the_same_end(release):
    for saved in kept(release, "saved_games"):
        game = engine.load(saved["dump"])
        for viewer, view in zip([*range(game.setup.players), None], saved["views"], strict=True):
            assert view.items() <= game.view(viewer).items()
        engine.apply_actions(game, saved["then"])
        assert game.result.as_json() == saved["result"]


def test_its_replays_reach_their_results(release):
    for replay in kept(release, "replays"):
        assert engine.replay(replay).result.as_json() == replay["result"]


def test_the_engine_keeps_its_names_and_their_parameters(release):
    now = engine_face()
    for name, parameters in json.loads((release / "engine.json").read_text()).items():
        same, added = now[name][: len(parameters)], now[name][len(parameters) :]
        assert all(new in (old, f"{old}=") for old, new in zip(parameters, same, strict=True)), name
        assert all(parameter.endswith("=") for parameter in added), name


def test_the_api_offers_no_less_and_its_old_routes_demand_no_more(release):
    then, now = kept(release, "openapi"), json.loads(openapi_document())
    offered = api_offers(then)
    assert offered - api_offers(now) == set()
    demanded = api_demands(now) - api_demands(then)
    assert {fact for fact in demanded if " ".join(fact.split()[:2]) in offered} == set()
