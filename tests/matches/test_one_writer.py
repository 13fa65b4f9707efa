"""Only `Table` writes a game, its seats and its log."""

import ast
import re
import traceback
from datetime import timedelta
from pathlib import Path

from django.apps import apps
from django.db import connection
from django.utils import timezone

from matches.lifecycle import hand_over_games
from matches.play.moves import resign
from matches.play.table import Table
from tests.support.games import challenge, practice
from tests.support.server import ROOT

TABLE = "matches/play/table.py"
WRITES = r"\.(save|update|delete|create|bulk_\w+|\w+_or_create)$"
OF_A_GAME = (
    r"\b(Game|Seat|Action|Ending|Remark)(\.objects|\()"
    r"|\.(games|seats|actions|remarks)\.|\b(game|seat)\.\w+$"
)
STATEMENT = re.compile(r'(INSERT INTO|UPDATE|DELETE FROM) "matches_(game|seat|action|ending)"')


def writes_in(source):
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    named = (ast.unparse(call.func) for call in calls if isinstance(call.func, ast.Attribute))
    return [name for name in named if re.search(WRITES, name) and re.search(OF_A_GAME, name)]


def test_no_other_module_names_a_write_to_a_game():
    folders = [Path(app.path) for app in apps.get_app_configs() if Path(app.path).parent == ROOT]
    writers = {
        path.relative_to(ROOT).as_posix()
        for folder in folders
        for path in folder.rglob("*.py")
        if "migrations" not in path.parts and writes_in(path.read_text())
    }
    assert writers == {TABLE}


def test_clocks_series_and_merging_write_through_the_table(alice, bob, guest):
    writers = []

    def noting(execute, sql, *rest):
        if STATEMENT.search(sql):
            writers.append(any(each.filename.endswith(TABLE) for each in traceback.extract_stack()))
        return execute(sql, *rest)

    with connection.execute_wrapper(noting):
        game = challenge(alice, bob, best_of=3)
        game.play_on(2)
        game.time_out()
        Table.skip_time(timezone.now(), timedelta(seconds=5), timezone.now())
        resign(alice, game.id)
        assert game.next()
        practice(guest, "self")
        hand_over_games(guest, alice)

    assert writers
    assert all(writers)
