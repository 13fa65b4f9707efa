"""What is pushed, and when."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from accounts.models import Block
from matches.models import Game
from matches.play.moves import resign
from matches.setup.challenges import issue_challenge, withdraw_challenge
from matches.setup.terms import Entrant, Proposal
from notifications.delivery import finding, news
from notifications.delivery.sweep import sweep
from notifications.lifecycle import follow_clock_back
from notifications.models import Notification
from tests.support.events import Event
from tests.support.games import CLASSIC, challenge, practice

HOUR = 3600


def move(match):
    match.play(match.turn(None)["toMove"][0])


def test_each_turn_is_pushed_once_to_a_guest_and_so_is_its_low_clock(guest, bob, phone, game, wait):
    mine, match = phone(guest), game(guest, bob, turn_seconds=60)
    wait(seconds=1)
    assert mine.pushes() == []
    wait(seconds=2)
    (push,) = mine.pushes()
    assert (push["kind"], push["title"], push["tag"]) == ("turn", "Your move", match.path)
    assert push["body"].endswith(" against Bob")
    wait(seconds=36)
    assert mine.pushes() == []
    wait(seconds=2)
    wait(seconds=2)
    assert mine.titles() == ["Under 19 seconds left"]
    move(match)
    wait(seconds=3)
    assert mine.pushes() == []
    move(match)
    wait(seconds=3)
    assert mine.titles() == ["Your move"]


def test_a_turn_of_several_actions_is_one_thing(alice, bob, phone, wait):
    match = challenge(alice, bob, game="tactics", turn_seconds=600)
    match.play_on(3)  # The shop, and the first turn, which has one action.
    (seat,) = match.turn(None)["toMove"]
    mine = phone(match.players[seat])
    wait(seconds=401)
    assert [push["kind"] for push in mine.pushes()] == ["lowClock"]
    match.play(seat)
    assert match.turn(None)["toMove"] == [seat]
    wait(seconds=3)
    wait(seconds=150)
    assert mine.pushes() == []


def test_a_turn_that_was_seen_gets_only_its_warning(alice, bob, phone, game, wait, look):
    mine, match = phone(alice), game(alice, bob, turn_seconds=60)
    look(mine.api, match)
    wait(seconds=35)
    look(mine.api, match)
    wait(seconds=10)
    assert mine.pushes() == []
    look(mine.api, match, looking=False)
    wait(seconds=3)
    assert mine.titles() == ["Under 12 seconds left"]


def test_a_push_waits_while_another_page_is_open_or_a_phone_may_be(
    alice, bob, phone, game, wait, look
):
    mine, match = phone(alice), game(bob, alice, turn_seconds=HOUR)
    look(mine.api, match)  # The phone then loses its signal, and never says that she has gone.
    wait(seconds=1)
    move(match)
    wait(seconds=10)
    look(mine.api)
    wait(seconds=14)
    assert mine.pushes() == []
    wait(seconds=2)
    assert mine.titles() == ["Your move"]


def test_nothing_is_pushed_of_practice_or_of_an_ended_game(alice, bob, phone, game, wait):
    mine = phone(alice)
    practice(alice, "self", turn_seconds=60)
    match = game(alice, bob, turn_seconds=60)
    sweep()
    resign(bob, match.id)
    wait(seconds=45)
    assert mine.pushes() == []
    assert not Notification.objects.exclude(due_at=None).exists()


def test_a_warning_follows_a_deadline_that_an_outage_moved(alice, bob, phone, game, wait):
    mine, match = phone(alice), game(alice, bob, turn_seconds=60)
    wait(seconds=3)
    mine.pushes()
    wait(seconds=100)
    assert mine.pushes() == []
    Game.objects.update(deadline=match.row.deadline + timedelta(seconds=97))
    wait(seconds=5)
    assert mine.titles() == ["Under 49 seconds left"]


def test_a_push_is_not_late_when_the_hosts_clock_goes_back(alice, bob, phone, game, wait, clock):
    mine, _match = phone(alice), game(alice, bob, turn_seconds=60)
    sweep()
    clock.now -= timedelta(hours=1)
    follow_clock_back(gap=-timedelta(hours=1), now=clock.now)
    wait(seconds=3)
    assert mine.titles() == ["Your move"]


def test_a_turn_that_began_while_the_sweep_was_down_is_found(alice, bob, phone, game, wait):
    mine = phone(alice)
    sweep()
    game(alice, bob, turn_seconds=HOUR)
    wait(minutes=20)
    assert mine.titles() == ["Your move"]


def test_a_crowd_is_found_in_several_sweeps(alice, bob, phone, game, wait, monkeypatch):
    monkeypatch.setattr(finding, "FOUND_AT_ONCE", 2)
    mine = phone(alice)
    paths = [game(alice, bob, turn_seconds=HOUR).path for _ in range(5)]
    wait(seconds=3)
    assert sorted(push["tag"] for push in mine.pushes()) == sorted(paths)


def test_whoever_turns_pushes_on_within_a_turn_gets_its_warning(alice, bob, phone, game, wait):
    game(alice, bob, turn_seconds=HOUR)
    wait(minutes=10)
    wait(minutes=10)
    mine = phone(alice)
    wait(minutes=21)
    assert mine.titles() == ["Under 19 minutes left"]


@pytest.mark.parametrize("then", ["nothing", "withdrawn", "blocked", "seen"])
def test_a_challenge_is_pushed_while_it_is_news(alice, bob, phone, wait, look, clock, then):
    mine, his = phone(alice), phone(bob)
    sent = issue_challenge(Entrant(bob), [alice], Proposal("tactics"))
    sweep()
    if then == "withdrawn":
        withdraw_challenge(bob, sent.pk)
    elif then == "blocked":
        Block.objects.create(player=alice, other=bob)
    elif then == "seen":
        clock.now += timedelta(seconds=10)
        look(mine.api)
    wait(seconds=30)
    wait(seconds=3)
    expected = [("Bob challenges you", sent.get_absolute_url())] if then == "nothing" else []
    assert [(push["title"], push["tag"]) for push in mine.pushes()] == expected
    assert his.pushes() == []


def test_one_sender_can_ring_a_phone_only_so_often(alice, bob, charlie, phone, wait, rate_limits):
    mine = phone(alice)
    for sender in [bob] * 5 + [charlie]:
        issue_challenge(Entrant(sender), [alice], Proposal("tactics"))
    wait(seconds=30)
    assert sorted(mine.titles()) == ["Bob challenges you"] * 3 + ["Charlie challenges you"]


def test_a_waiting_game_calls_whoever_has_not_come_and_then_its_first_mover(
    alice, bob, phone, wait, clock
):
    phones = {alice: phone(alice), bob: phone(bob)}
    match = challenge(alice, bob, options=CLASSIC, bank_seconds=180, wait_for_all=True)
    Game.objects.update(created_at=clock.now)
    first, second = (phones[player] for player in match.players)
    first.api.get(f"{match.path}/state")
    wait(seconds=3)
    wait(seconds=60)
    assert (first.titles(), second.titles()) == ([], ["Your game is waiting for you"])
    second.api.get(f"{match.path}/state")
    wait(seconds=3)
    wait(seconds=120)
    assert (first.titles(), second.titles()) == (["Your move", "Under 57 seconds left"], [])


def test_a_banks_warning_goes_by_what_it_held_when_the_turn_began(alice, bob, phone, game, wait):
    mine, match = phone(alice), game(alice, bob, bank_seconds=600)
    wait(seconds=3)
    wait(seconds=297)
    match.play_on(2)
    wait(seconds=3)
    wait(seconds=196)
    assert mine.titles() == ["Your move"] * 2
    wait(seconds=11)
    assert mine.titles() == ["Under 90 seconds left"]


def test_an_events_start_and_round_are_each_one_push(alice, bob, phone, wait, clock):
    phones = {alice: phone(alice), bob: phone(bob)}
    event = Event([alice, bob], starts_at=clock.now + timedelta(minutes=1), turn_seconds=HOUR)
    clock.wait(seconds=1)
    wait(seconds=30)
    assert [each.titles() for each in phones.values()] == [["Test Cup starts soon"]] * 2
    clock.go_to(event.row.starts_at)
    Game.objects.update(created_at=clock.now)
    wait(seconds=3)
    match = event.game_of(alice)
    first, second = (phones[player] for player in match.players)
    (push,) = first.pushes()
    assert (push["kind"], push["title"]) == ("round", "Test Cup: your move")
    assert push["body"].startswith("Round 1 · ")
    assert second.titles() == ["Test Cup: your game is on"]
    wait(seconds=1)
    move(match)
    wait(seconds=3)
    assert (first.titles(), second.titles()) == ([], ["Your move"])


def test_each_device_is_told_in_its_own_language(alice, bob, phone, game, wait, monkeypatch):
    monkeypatch.setattr(news, "_", lambda words: f"{translation.get_language()}: {words}")
    english, spanish = phone(alice), phone(alice, **{"Accept-Language": "es-MX"})
    game(alice, bob)
    wait(seconds=3)
    assert (english.titles(), spanish.titles()) == (["en: Your move"], ["es: Your move"])


def test_a_kind_that_is_off_is_not_pushed(alice, bob, phone, game, wait):
    mine = phone(alice)
    mine.api.patch("/me/notifications", {"push": {"turn": False}})
    game(alice, bob, turn_seconds=60)
    wait(seconds=3)
    wait(seconds=40)
    assert [push["kind"] for push in mine.pushes()] == ["lowClock"]


def test_a_device_adds_nothing_to_a_move_and_an_idle_sweep_only_reads(
    alice, bob, phone, game, wait
):
    def queries_of(work):
        with CaptureQueriesContext(connection) as queries:
            work()
        return [query["sql"] for query in queries]

    match = game(alice, bob, turn_seconds=HOUR)
    before = queries_of(lambda: move(match))
    phone(alice)
    assert len(queries_of(lambda: move(match))) == len(before)
    wait(minutes=2)
    assert [sql.split()[0] for sql in queries_of(sweep)] == ["SELECT"] * 5
