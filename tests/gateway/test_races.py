"""Real threads on PostgreSQL. A race that a lock decides is also run without it, and lost."""

import threading
from functools import partial

import pytest

from accounts.models import Notice
from accounts.notices import notify
from gateway import agents
from gateway.courier import claims
from gateway.polling.cursors import Cursor
from gateway.polling.news import news_for
from matches.models import Game
from matches.play.turn_forms import TurnForm
from matches.setup import challenges
from matches.setup.terms import Entrant, Proposal
from tests.matches.test_races import hold_before, refusals, unlock
from tests.support.cast import register
from tests.support.games import practice
from tests.support.races import race
from wallet.ledger import spending

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]
with_and_without_the_lock = pytest.mark.parametrize(("locks", "winners"), [(True, 1), (False, 2)])


def test_two_couriers_that_both_see_a_push_due_do_not_both_get_it(pushed, monkeypatch):
    practice(pushed)
    # One at a time after the read, or the second's write would undo the first's before it showed.
    both_have_read, floor, update = threading.Barrier(2), threading.Lock(), claims._update

    def update_in_turn(*args, **fields):
        both_have_read.wait(timeout=10)
        assert floor.acquire(timeout=10)
        update(*args, **fields)

    def claim():
        try:
            return claims.claim_due(10)
        finally:
            floor.release()

    monkeypatch.setattr(claims, "_update", update_in_turn)

    found = race(claim, claim)

    assert sorted(map(len, found)) == [0, 1]


@with_and_without_the_lock
def test_two_spends_cannot_both_take_the_last_of_a_daily_limit(alice, monkeypatch, locks, winners):
    agent = register("December", alice)
    agents.set_daily_limit(agent.agent, 5)
    if not locks:
        unlock(monkeypatch, "wallet.ledger.wallets")
    hold_before(monkeypatch, spending, "post")
    spend = partial(spending.spend, agent, 5, label="Entry", link="", reference="")

    outcomes = race(partial(spend, key="a"), partial(spend, key="b"))

    assert refusals(outcomes) == ["daily_limit_reached"] * (2 - winners)


@with_and_without_the_lock
def test_two_challenges_cannot_both_take_an_agents_last_game(
    alice, bob, monkeypatch, locks, winners
):
    agent = register("December", acceptChallenges=True, maxGames=1)
    if not locks:
        unlock(monkeypatch, "matches.setup.eligibility")
    hold_before(monkeypatch, challenges, "start_series")
    ask = partial(challenges.issue_challenge, opponents=[agent], proposal=Proposal("ultimate"))

    race(partial(ask, Entrant(alice)), partial(ask, Entrant(bob)))

    assert Game.objects.count() == winners


def test_of_two_people_with_one_claim_link_one_becomes_the_owner(agent, alice, bob, monkeypatch):
    token = agents.claim_url(agent.agent).rpartition("/")[2]
    hold_before(monkeypatch, agents, "_check_may_own_another")

    outcomes = race(*(partial(agents.claim_agent, each, agent.pk, token) for each in (alice, bob)))

    assert refusals(outcomes) == ["already_claimed"]


@pytest.mark.parametrize(("locks", "serials_given"), [(True, 1), (False, 2)])
def test_two_polls_give_a_notice_one_serial(agent, monkeypatch, locks, serials_given):
    notify([agent], "tournament_starting")
    if not locks:
        unlock(monkeypatch, "gateway.polling.news")
    given, update = [], Notice.objects.bulk_update

    def note_update(rows, *args, **options):
        given.extend(rows)
        return update(rows, *args, **options)

    monkeypatch.setattr(Notice.objects, "bulk_update", note_update)
    hold_before(monkeypatch, Notice.objects, "bulk_update")

    race(
        partial(news_for, agent, Cursor(), TurnForm()),
        partial(news_for, agent, Cursor(), TurnForm()),
    )

    assert len(given) == serials_given
