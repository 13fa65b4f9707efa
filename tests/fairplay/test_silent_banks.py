"""An empty bank is a silence only if one long wait emptied it."""

from datetime import timedelta

import pytest

from fairplay.models import Showing
from matches.play import clocks
from tests.support.clock import Clock
from tests.support.games import challenge, do_due_work


@pytest.mark.parametrize(("thought", "silence"), [(10, 90), (80, None)])
def test_a_long_last_wait_is_a_silence_and_a_scramble_is_not(
    monkeypatch, alice, bob, thought, silence
):
    clock = Clock(monkeypatch)
    game = challenge(alice, bob, rated=True, bank_seconds=100)
    clock.now += timedelta(seconds=thought)
    game.play_on(2)
    clock.now = game.row.deadline
    clocks.record_timeout(game.id, clock.now)
    do_due_work()

    lost = Showing.objects.get(rank=2)
    assert (lost.silent_from and (lost.silent_until - lost.silent_from).seconds) == silence
