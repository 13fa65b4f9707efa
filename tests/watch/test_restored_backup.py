"""A backup is restored under a cache that has seen later moves, and play goes another way."""

from contextlib import contextmanager
from random import Random

import pytest
from django.core.cache import cache
from django.db import transaction

from matches.play.moves import resign
from tests.support.events import Event
from tests.support.games import CLASSIC, practice
from watch.events import leaders_of
from watch.highlights import highlights_of


@contextmanager
def lost_by_the_restore():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@pytest.mark.parametrize(
    "path",
    [
        "/api/v1/games/{}/positions?at=32",
        "/api/v1/games/{}/positions?at=0&view=all",
        "/api/v1/games/{}/leads",
        "/games/{}/picture.svg?at=33",
        "/games/{}/clip.gif?from=33&to=34",
    ],
)
def test_a_replay_shows_the_moves_that_the_database_has(alice, client, path):
    game = practice(alice, "self", options=CLASSIC)

    def finish(seed):
        chance = Random(seed)
        for _action in range(34):
            seat = game.turn(0)["toMove"][0]
            game.play(seat, chance.choice(game.turn(seat)["validMoves"]))
        resign(alice, game.id)
        return client.get(path.format(game.id)).content

    with lost_by_the_restore():
        lost = finish(0)
    shown = finish(1)

    cache.clear()
    assert shown == client.get(path.format(game.id)).content != lost


def test_a_tournament_shows_the_results_that_the_database_has(alice, bob):
    event = Event([alice, bob]).next_round()
    event.game_of(alice).play_on(8)
    with lost_by_the_restore():
        event.lose(bob)
        lost = highlights_of(event.row)
        assert leaders_of(event.row)[0].entry.player == alice

    event.game_of(alice).play_on(6)
    event.lose(alice)

    assert leaders_of(event.row)[0].entry.player == bob
    assert highlights_of(event.row) != lost
