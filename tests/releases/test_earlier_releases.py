"""What users stored with any release still opens, and programs written against it still work."""

import json
import lzma
import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

import engine
from portal.pages.api_reference import openapi_document
from tests.releases.faces import api_demands, api_offers, engine_face
from tests.support.server import MANAGE, own_environment

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/engine.json"))
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def use(env, *steps):
    code = "; ".join(["from tests.releases import using", *(f"using.{step}()" for step in steps)])
    done = subprocess.run([*MANAGE, "shell", "-c", code], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def kept(release, name):
    return json.loads(lzma.decompress((release / f"{name}.json.xz").read_bytes()))


def row_counts(path):
    with closing(sqlite3.connect(path)) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {t: database.execute(f'SELECT count(*) FROM "{t}"').fetchone()[0] for (t,) in tables}


@pytest.mark.sqlite
def test_its_database_migrates_with_every_row_and_is_usable(release, tmp_path):
    path = tmp_path / "gridlock.sqlite3"
    with closing(sqlite3.connect(path)) as database:
        database.executescript(lzma.decompress((release / "database.sql.xz").read_bytes()).decode())
    before = row_counts(path)
    env = {"PATH": os.environ["PATH"], "GRIDLOCK_DATA_DIR": str(tmp_path)}

    use(env, "read_it")

    after = row_counts(path)
    assert {table for table, count in before.items() if after.get(table, 0) < count} == set()


@pytest.mark.sqlite
def test_its_purchases_open_whole_and_follow_later_news(release, tmp_path):
    store = kept(release, "store")
    with closing(sqlite3.connect(tmp_path / "gridlock.sqlite3")) as database:
        database.executescript(store["sql"])
        database.executescript("UPDATE wallet_product SET name = 'Renamed' WHERE credits = 550")
        # Stripe's ids say which mode made them, and those of that release's fake did not.
        database.executescript("""
            UPDATE wallet_order SET session = replace(session, 'cs_', 'cs_test_');
            UPDATE wallet_providerevent SET body = CAST(replace(body, '"cs_', '"cs_test_') AS BLOB);
        """)
    env = {"PATH": os.environ["PATH"], "GRIDLOCK_DATA_DIR": str(tmp_path)}
    use(env | {"PURCHASES_THEN": json.dumps(store["purchases"])}, "read_its_purchases")


@pytest.mark.postgres
def test_its_postgresql_database_migrates_and_what_was_in_play_finishes(release, tmp_path):
    def counts():
        tables = database.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        count = 'SELECT count(*) FROM public."{}"'.format
        return {t: database.execute(count(t)).fetchone()[0] for (t,) in tables.fetchall()}

    with (
        own_environment(tmp_path, GRIDLOCK_RATE_LIMITS="off", REDIS_URL="") as env,
        psycopg.connect(env["DATABASE_URL"], autocommit=True) as database,
    ):
        database.execute(lzma.decompress((release / "postgres.sql.xz").read_bytes()))
        before = counts()
        subprocess.run([*MANAGE, "migrate"], env=env, capture_output=True, check=True)
        after = counts()
        assert {table for table, count in before.items() if after.get(table, 0) < count} == set()
        use(env, "read_it", "finish_what_was_in_play")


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
