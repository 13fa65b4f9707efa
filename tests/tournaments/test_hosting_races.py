from functools import partial

import pytest

from accounts.models import Player
from common.errors import Refusal
from tests.support.hosting import SCHOOL
from tests.support.races import race
from tournaments.entering import newcomers
from tournaments.hosting import returns
from tournaments.hosting.events import host_event
from tournaments.models import Entry, Tournament

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def make(host):
    return host_event(host, name="Year 8", game_name="ultimate", format="swiss")


def enter(event, nickname):
    return newcomers.enter_as_guest(event, None, nickname, SCHOOL)


def successes(*calls):
    def tried(call):
        try:
            return bool(call())
        except Refusal:
            return False

    return sum(race(*(partial(tried, call) for call in calls)))


def test_events_made_at_once_stop_at_five(alice):
    assert successes(*[partial(make, alice)] * 8) == Tournament.objects.count() == 5


def test_one_of_those_who_want_a_nickname_gets_it(alice):
    assert successes(*[partial(enter, make(alice), "Sam")] * 6) == 1
    assert Player.objects.filter(kind="guest").count() == 1


def test_the_days_count_holds_across_a_hosts_events(alice, monkeypatch):
    monkeypatch.setattr(newcomers, "MOST_A_DAY", 1)
    assert successes(*(partial(enter, make(alice), "Sam") for _ in range(5))) == 1


def test_a_code_to_come_back_by_is_used_once(alice):
    enter(make(alice), "Sam")
    code = returns.let_back(Entry.objects.get(), alice).return_code
    found = [returns.entry_with_code(code) for _ in range(4)]
    assert successes(*(partial(returns.come_back, entry) for entry in found)) == 1
    assert Player.objects.get(nickname="Sam").times_let_back == 1
