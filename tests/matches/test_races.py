"""Real threads on PostgreSQL. Each race is also run without its lock, where it is lost."""

import threading
from contextlib import suppress
from datetime import timedelta
from functools import partial

import pytest
from django.db import IntegrityError

from common.errors import Refusal
from matches.models import Game
from matches.play import clocks
from matches.play.moves import make_move, resign
from matches.play.table import Table
from matches.setup import challenges, series
from matches.setup.terms import Entrant, Proposal
from tests.matches.test_paid_moves import ONE_FREE_USE, PAID_EMP, out_of_free_uses
from tests.support.games import challenge, practice, standard
from tests.support.races import race
from wallet.ledger import spending
from wallet.ledger.balances import balance_of
from wallet.ledger.spending import spend

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def hold_before(monkeypatch, owner, name):
    """Each racer waits there for the other. With a lock, the other can't come, and it goes on."""
    both_here, original = threading.Barrier(2), getattr(owner, name)

    def held(*args, **kwargs):
        with suppress(threading.BrokenBarrierError):
            both_here.wait(timeout=0.5)
        return original(*args, **kwargs)

    monkeypatch.setattr(owner, name, held)


def unlock(monkeypatch, module):
    monkeypatch.setattr(f"{module}.locked", lambda rows: rows.order_by("pk"))


def unlock_games(monkeypatch):
    for lookup in ("_lock_game", "_lock_game_if_free"):
        unlocked = lambda pk: list(Game.objects.filter(pk=pk))  # noqa: E731
        monkeypatch.setattr(f"matches.play.table.{lookup}", unlocked)


def refusals(outcomes):
    return [outcome.code for outcome in outcomes if isinstance(outcome, Refusal)]


def same_move_twice(game, monkeypatch):
    hold_before(monkeypatch, Table, "save")
    move = partial(make_move, game.players[0], game.id, standard(0), 1)
    return race(move, move)


def test_the_same_move_twice_is_applied_once(alice, bob, monkeypatch):
    game = challenge(alice, bob)
    assert refusals(same_move_twice(game, monkeypatch)) == ["stale_nonce"]
    assert game.row.action_count == 1


def test_without_the_lock_both_copies_pass_the_nonce(alice, bob, monkeypatch):
    game = challenge(alice, bob)
    unlock_games(monkeypatch)
    with pytest.raises(IntegrityError, match="one_action_each"):
        same_move_twice(game, monkeypatch)


def move_against_timeout(game, monkeypatch):
    game.play_on(2)
    hold_before(monkeypatch, Table, "save")
    return race(
        partial(make_move, game.players[0], game.id, standard(40), 2),
        partial(clocks.record_timeout, game.id, game.row.deadline + timedelta(microseconds=1)),
    )


def test_of_a_move_and_its_timeout_exactly_one_counts(alice, bob, monkeypatch):
    game = challenge(alice, bob)
    moved, timed_out = move_against_timeout(game, monkeypatch)
    assert refusals([moved]) == (["stale_nonce"] if timed_out else [])
    assert game.row.action_count == 3


def test_without_the_lock_a_move_and_its_timeout_collide(alice, bob, monkeypatch):
    game = challenge(alice, bob)
    unlock_games(monkeypatch)
    with pytest.raises(IntegrityError, match="one_action_each"):
        move_against_timeout(game, monkeypatch)


def two_games_spend_the_last_five(player, monkeypatch):
    spend(player, 45, key="elsewhere", label="Elsewhere", link="", reference="test")
    games = [out_of_free_uses(practice(player, "self", options=ONE_FREE_USE)) for _ in range(2)]
    hold_before(monkeypatch, spending, "post")
    return games, race(*(partial(make_move, player, game.id, PAID_EMP, 2, 0) for game in games))


def test_two_games_cannot_both_spend_the_last_five_credits(alice, monkeypatch):
    games, outcomes = two_games_spend_the_last_five(alice, monkeypatch)
    assert refusals(outcomes) == ["insufficient_credits"]
    assert sorted(game.row.action_count for game in games) == [2, 3]
    assert balance_of(alice) == 0


def test_without_the_wallets_lock_both_games_find_the_credits(alice, monkeypatch):
    unlock(monkeypatch, "wallet.ledger.wallets")
    with pytest.raises(IntegrityError):
        two_games_spend_the_last_five(alice, monkeypatch)


@pytest.mark.parametrize(("locks", "games"), [(True, 1), (False, 2)])
def test_only_the_lock_gives_an_open_challenge_to_one_taker(
    alice, bob, charlie, monkeypatch, locks, games
):
    link = challenges.issue_challenge(Entrant(alice), [], Proposal("ultimate"))
    if not locks:
        unlock(monkeypatch, "matches.setup.challenges")
    hold_before(monkeypatch, challenges, "entrant_asking")
    race(*(partial(challenges.accept_challenge, taker, link.pk, {}) for taker in (bob, charlie)))
    assert Game.objects.count() == games


@pytest.mark.parametrize(("locks", "games"), [(True, 2), (False, 1)])
def test_only_the_lock_turns_two_rematch_offers_into_a_game(alice, bob, monkeypatch, locks, games):
    game = challenge(alice, bob)
    resign(alice, game.id)
    series.settle_game(game.id)
    if not locks:
        unlock(monkeypatch, "matches.setup.challenges")
        unlock(monkeypatch, "matches.setup.series")
    hold_before(monkeypatch, challenges, "_rematch_places")
    race(*(partial(challenges.ask_for_rematch, player, game.id) for player in (alice, bob)))
    assert Game.objects.count() == games
