"""Check-in and the waiting list."""

from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from accounts.models import Agent, Notice
from common.errors import Refusal
from gateway.agents import register_agent
from tests.support.api import Api
from tests.support.clock import Clock
from tests.support.events import Event, do_event_work, people, players_in
from tests.support.hosting import Hosted
from tests.support.races import race
from tests.wallet.doing import give
from tournaments.entering import check_in
from tournaments.entering.entries import join, leave
from tournaments.models import Tournament
from tournaments.news.entrants import news_for
from tournaments.planning.plans import change_plan
from tournaments.running import controls
from tournaments.running.steps import advance
from wallet.ledger import pots
from wallet.ledger.audit import audit_wallets

pytestmark = pytest.mark.django_db


def with_credits(count):
    players = people(count)
    for player in players:
        give(player, 10)
    return players


def who_is_in(event):
    return {entry.player for entry in event.row.entries.active()}


def who_has_paid(event):
    payers = {entry.player for entry in event.row.entries.exclude(fee_key="")}
    assert pots.balance_of(event.row.topic) == len(payers) * event.row.fee
    return payers


def told(player):
    return [(each.event, each.details.get("reason")) for each in player.notices.order_by("pk")]


def refusal(service, *args, **options):
    with pytest.raises(Refusal) as refused:
        service(*args, **options)
    return refused.value.code


def test_only_a_program_that_asks_to_wait_goes_on_the_list():
    *field, first, second = people(4)
    event = Event(field, capacity=2)
    asked = {"tournament": event.id}
    refused = Api(first).post("/tournaments/join", asked)
    assert (refused.status_code, refused.json()["error"]["code"]) == (409, "tournament_full")
    for place, player in [(1, first), (2, second), (1, first)]:
        reply = Api(player).post("/tournaments/join", asked | {"wait": True}).json()
        assert (reply["joined"], reply["waitingPlace"], reply["entrants"]) == (False, place, 2)
    assert Api(first).post("/tournaments/leave", {}).json()["waitingPlace"] is None
    assert news_for(second)[0]["message"].startswith("You are number 1 on the waiting list.")


def test_a_free_place_goes_to_the_first_who_can_pay_and_only_then_are_they_charged():
    stays, goes, first, second, pushy = with_credits(5)
    (penniless,) = people(1)
    event = Event([stays, goes], capacity=2, fee=10)
    assert refusal(join, event.id, first, wait=True) == "payment_required"
    for player in (penniless, first, second):
        join(event.id, player, pay=10, wait=True)
    assert who_has_paid(event) == {stays, goes}
    assert "only if you get a place" in news_for(first)[0]["message"]
    leave(event.id, goes)
    assert refusal(join, event.id, pushy, pay=10) == "tournament_full"
    do_event_work()
    assert who_is_in(event) == who_has_paid(event) == {stays, first}
    assert told(first) == [("tournament_promoted", None)]
    assert "You have paid the fee of 10 credits" in news_for(first)[0]["message"]
    assert told(penniless) == [("tournament_left", "not_admitted")]
    event.next_round()
    assert told(second) == [("tournament_left", "no_place")]
    assert news_for(second)[0]["message"] == "No place came free. It has cost nothing."


def test_the_list_moves_up_when_the_capacity_is_raised_and_hears_of_a_cancellation(staff):
    *field, first, second = people(4)
    event = Event(field, staff, capacity=2)
    for player in (first, second):
        join(event.id, player, wait=True)
    change_plan(event.id, staff, {"capacity": 3})
    do_event_work()
    assert who_is_in(event) == {*field, first}
    controls.cancel(event.id, staff, "Snow")
    assert told(second) == [("tournament_cancelled", None)]
    assert news_for(second)[0]["state"] == "cancelled"


def test_the_absent_get_their_fees_back_and_their_places_go_to_those_who_are_here(monkeypatch):
    clock = Clock(monkeypatch)
    here, away, also_away, waits_away, waits_here = with_credits(5)
    event = Event([here, away, also_away], capacity=3, fee=10, check_in=True, rounds_wanted=4)
    for player in (waits_away, waits_here):
        join(event.id, player, pay=10, wait=True)
    assert refusal(check_in.check_in, event.id, here) == "check_in_closed"
    clock.wait(minutes=45)
    assert news_for(here)[0]["mayCheckIn"]
    for player in (here, here, waits_here):
        assert Api(player).post(f"/tournaments/{event.id}/check-in").json()["checkedIn"]
    assert not news_for(here)[0]["mayCheckIn"]
    clock.wait(minutes=15)
    assert set(players_in(event.pairings()[0])) == who_has_paid(event) == {here, waits_here}
    assert told(away)[-1] == told(waits_away)[-1] == ("tournament_left", "absent")
    assert "you can still join" in news_for(away)[0]["message"]
    join(event.id, away, pay=10)
    assert "You begin in Round 2" in news_for(away)[0]["message"]


@pytest.mark.parametrize("name", ["swiss", "round_robin", "knockout", "arena"])
def test_a_host_starts_with_those_who_are_present(alice, name):
    event = Hosted(alice, format=name, minutes=30, checkIn=True)
    says_so, vouched_for, away = (event.guest(name) for name in ("Otter", "Heron", "Vole"))
    polls, silent = (register_agent(name, {}).agent.player for name in ("Polls", "Silent"))
    for agent in (polls, silent):
        join(event.id, agent, entry_code=event.code)
    Agent.objects.filter(pk=polls.pk).update(last_reachable_at=timezone.now())
    assert event.act("start").json()["error"]["code"] == "too_few_present"
    says_so.api.post(f"/tournaments/{event.id}/check-in")
    vouching = f"entrants/{vouched_for.pk}/check-in"
    assert says_so.api.post(f"/tournaments/{event.id}/{vouching}").status_code == 403
    event.act(vouching)
    assert set(event.read()["absent"]) == {away.pk, silent.pk}
    event.act("start")
    do_event_work()
    assert who_is_in(event) == {says_so, vouched_for, polls}
    assert ("still join" in news_for(away)[0]["message"]) == (name == "arena")


def test_calling_the_roll_asks_everybody_afresh(alice):
    event = Hosted(alice, checkIn=True)
    early = event.guest("Otter")
    early.api.post(f"/tournaments/{event.id}/check-in")
    event.act("roll-call")
    event.guest("Heron")
    assert event.read()["absent"] == [early.pk]
    assert Notice.objects.filter(player=early, event="tournament_check_in").exists()


def test_check_in_that_opens_late_puts_off_the_start(monkeypatch):
    clock = Clock(monkeypatch)
    event = Event(people(2), check_in=True)
    clock.wait(hours=2)
    assert (event.row.status, event.row.starts_at) == ("open", clock.now + timedelta(minutes=2))


def test_a_guest_waits_under_a_nickname_that_nobody_else_can_take(alice, client):
    event = Hosted(alice)
    Tournament.objects.update(capacity=2)
    leaver, _stayer = event.guest("Otter"), event.guest("Heron")
    assert "Join the waiting list" in client.get(f"/join/{event.code}").text
    page = client.post("/join", {"code": event.code, "nickname": "Vole", "wait": "on"}, follow=True)
    assert "Number 1 on the waiting list" in page.text
    assert event.knock("Vole").json()["error"]["code"] == "name_taken"
    leave(event.id, leaver)
    do_event_work()
    assert "A place came free, and you are in." in client.get("/tournaments").text


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_leavers_workers_and_newcomers_at_once_fill_each_place_once_and_in_order():
    players = with_credits(10)
    field, waiting, newcomers = players[:4], players[4:8], players[8:]
    event = Event(field, capacity=4, fee=10)
    for player in waiting:
        join(event.id, player, pay=10, wait=True)

    def work():
        while advance(event.id):
            pass

    def go(player):
        leave(event.id, player)
        work()

    race(
        *(partial(go, player) for player in field[:2]),
        *(partial(join, event.id, player, pay=10, wait=True) for player in newcomers),
        work,
        work,
    )
    work()
    assert who_is_in(event) == who_has_paid(event) == {*field[2:], *waiting[:2]}
    assert event.row.entries.waiting().count() == 4
    audit_wallets()
