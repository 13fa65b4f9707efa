"""Keeps what a release stores and promises, for every later one to be tested against.

    python -m tests.releases.record
    python -m tests.releases.record postgres://URL-OF-AN-EMPTY-DATABASE

Run both once per release, and never change a folder that it has made for an earlier one.
"""

import json
import lzma
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

import django

import engine
from scripts.version import RELEASE
from tests.releases.faces import engine_face

HERE = Path(__file__).parent
ACTIONS_BEFORE_SAVING = 14


def saved_games():
    """Each game in the middle of play, with the moves that follow and the end that they reach."""
    for name, rules in engine.games.items():
        for players in rules.player_counts[:2]:
            game, chance = engine.new_game(name, players=players, seed="release"), Random(1)
            actions, saved = [], {}
            while game.to_move:
                if len(actions) == ACTIONS_BEFORE_SAVING:
                    saved = {
                        "dump": game.dump(),
                        "views": [*map(game.view, [*range(players), None])],
                    }
                seat = game.to_move[0]
                move = game.play(seat, chance.choice(game.valid_moves(seat)))
                actions.append({"seat": seat, "move": move})
            yield {
                **saved,
                "then": actions[ACTIONS_BEFORE_SAVING:],
                "result": game.result.as_json(),
            }


def fill_database():
    """The demo, made small, and one finished game of each kind. Returns their replays."""
    from django.core.management import call_command

    call_command("migrate", verbosity=0)

    from common.background.due import without_nudges
    from matches.play.snapshots import read_snapshot
    from matches.replay.record import replay_of
    from portal.demo import site
    from tests.support.cast import sign_up
    from tests.support.games import challenge, do_due_work
    from tournaments.planning.rehearsal import plan_rehearsal, play_through

    with without_nudges():
        site.fill_in("http://127.0.0.1:9/")
        list(play_through(plan_rehearsal(4, "laundry", best_of=1)))
        alice, bob = sign_up("Alice"), sign_up("Bob")
        games = [challenge(alice, bob, game=name, rated=True) for name in engine.games]
        for game in games:
            game.play_on(2)
            game.time_out()
            game.play_on()
        do_due_work()
        return [replay_of(read_snapshot(game.id)) for game in games]


def leave_things_in_play():
    """A forfeit, an abort, a series and an event under way, and an event yet to start."""
    from accounts.models import Player
    from common.background.due import without_nudges
    from matches.play.moves import abort_as_player
    from tests.support.cast import sign_up
    from tests.support.events import Event
    from tests.support.games import challenge, do_due_work

    alice, bob = (Player.objects.get(username=name) for name in ("Alice", "Bob"))
    laundry = {"game_name": "laundry", "options": {}}
    with without_nudges():
        forfeited = challenge(alice, bob)
        forfeited.play_on(2)
        while not forfeited.row.is_over:
            forfeited.time_out()
            forfeited.play_on(1)
        abort_as_player(bob, challenge(alice, bob).id)
        challenge(alice, bob, game="laundry", best_of=3).play_on(4)
        four = [*map(sign_up, ("Charlie", "Dana", "Eve")), alice]
        plan = {"rounds_wanted": 2, "playoff_size": 2, "fee": 5}
        Event(four, name="Under Way", **laundry, **plan).next_round()
        Event(four, name="Yet To Start", **laundry, rounds_wanted=1)
        do_due_work()


def postgres_dump(url):
    """As plain SQL, without the lines that only psql reads."""
    command = ["pg_dump", "--inserts", "--no-owner", "--no-privileges", url]
    lines = subprocess.check_output(command, text=True).splitlines()
    return "\n".join(line for line in lines if not line.startswith("\\"))


def keep(path, value):
    text = value if isinstance(value, str) else json.dumps(value, indent=1, default=str)
    path.write_bytes(lzma.compress(text.encode())) if path.suffix == ".xz" else path.write_text(
        text
    )


def main(url=""):
    folder = HERE / RELEASE
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(GRIDLOCK_DATA_DIR=data, DJANGO_SETTINGS_MODULE="gridlock.settings")
        os.environ.update(GRIDLOCK_MODE="local")
        os.environ.update(DATABASE_URL=url, REDIS_URL="", GRIDLOCK_RATE_LIMITS="off")
        django.setup()
        if url:
            fill_database()
            leave_things_in_play()
            keep(folder / "postgres.sql.xz", postgres_dump(url))
            return
        from portal.pages.api_reference import openapi_document

        keep(folder / "replays.json.xz", fill_database())
        with closing(sqlite3.connect(f"{data}/gridlock.sqlite3")) as database:
            keep(folder / "database.sql.xz", "\n".join(database.iterdump()))
        keep(folder / "openapi.json.xz", json.loads(openapi_document()))
    keep(folder / "saved_games.json.xz", list(saved_games()))
    keep(folder / "engine.json", engine_face())


if __name__ == "__main__":
    main(*sys.argv[1:])
