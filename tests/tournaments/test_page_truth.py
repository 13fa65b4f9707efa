"""What an event's pages say of fees, prizes and removals is true for whoever reads them."""

import pytest
from django.test import Client

from tests.support.cast import register
from tests.support.events import Event, do_event_work, people
from tournaments.entering.imports import enter_free_of_charge
from tournaments.prizes import awards
from tournaments.running import controls, corrections, sanctions


def page(reader, path):
    client = Client()
    if reader:
        client.force_login(reader)
    return client.get(f"/tournaments/{path.id}" if isinstance(path, Event) else path).text


def test_the_join_card_gives_the_terms_that_hold_at_that_moment(alice, bob, staff):
    event = Event([bob], fee=10, rounds_wanted=4)
    enter_free_of_charge(event.id, people(1), None)
    assert "It comes back if you leave before the start" in page(alice, event)
    assert "Only the disqualified lose theirs." in page(alice, event)
    event.next_round()
    assert "leave before the start" not in page(alice, event)
    assert "comes back only if that is cancelled" in page(alice, event)


def test_leaving_is_described_by_what_becomes_of_the_readers_fee(alice, bob, staff):
    event = Event([alice], fee=10, rounds_wanted=2)
    enter_free_of_charge(event.id, [bob], None)
    controls.pause(event.id, staff, "Late")
    assert "the fee of 10 credits comes back" in page(alice, event)
    assert "data-question" not in page(alice, event)
    assert "fee of 10" not in page(bob, event)
    controls.resume(event.id, staff)
    event.next_round()
    assert "10 credits comes back only if the tournament is cancelled" in page(alice, event)
    assert "data-question" in page(bob, event)
    assert "fee of 10" not in page(bob, event)


def test_a_cancelled_event_says_whose_fee_is_kept_and_stays_on_their_list(alice, bob, staff):
    event, (owner, stranger) = Event([alice, bob], fee=10), people(2)
    enter_free_of_charge(event.id, [register("Own", owner)], None)
    controls.disqualify(event.entry(bob), staff, "Cheating")
    controls.cancel(event.id, staff, "The hall is flooded")
    assert "The fee of 10 credits is being returned." in page(alice, event)
    do_event_work()
    assert "has been returned" in page(alice, event)
    assert "The fee of 10 credits is kept" in page(bob, event)
    assert "returned" not in page(bob, event)
    assert "Fees are returned, except to the disqualified." in page(None, event)
    for reader, sees in [(alice, True), (owner, True), (stranger, False), (None, False)]:
        listed = page(reader, "/tournaments").partition("<main")[2]
        assert ("The hall is flooded" in listed) == sees
    assert "The hall is flooded" in page(alice, "/api/v1/tournaments")


def test_a_waiting_prize_gives_a_private_reason_only_to_its_winner_and_staff(
    alice, bob, staff, monkeypatch
):
    monkeypatch.setitem(awards.holds, "review", awards.Hold(lambda prize: True, "under review"))
    event = Event([alice, bob], fee=10, prizes=[20]).finish([alice, bob])
    for reader, knows in [(alice, True), (staff, True), (bob, False), (None, False)]:
        assert "Waiting" in page(reader, event).partition("<main")[2]
        assert ("Waiting: under review" in page(reader, event)) == knows


def test_those_removed_before_the_start_are_marked_and_not_offered_join(alice, bob, staff):
    event = Event([alice, bob], capacity=2)
    controls.withdraw(event.entry(alice), staff, "Wrong class")
    controls.disqualify(event.entry(bob), staff, "Cheating")
    for removed in (alice, bob):
        assert 'name="join"' not in page(removed, event)
    assert '<span class="badge">disqualified</span>' in page(None, event)
    assert "0 of 2 places taken" in page(None, event)


@pytest.mark.django_db
def test_level_winners_are_joint_champions_and_tiebreaks_have_plain_names():
    players = people(4)
    text = page(None, Event(players, rounds_wanted=1).finish(players))
    assert "Joint champions" in text
    assert all(name in text for name in ["Opponents’ points", "Opponents’ opponents"])
    assert not any(jargon in text for jargon in ["SoS", ">OB<", "H2H"])


@pytest.mark.django_db
def test_joint_champions_are_all_first_in_the_list_of_prizes(client):
    players = people(6)
    event = Event(players, rounds_wanted=1, prizes=[30, 20, 10]).finish(players)
    rows = client.get(f"/tournaments/{event.id}").context["prizes"]
    assert [(row["number"], row["amount"]) for row in rows] == [(1, 20)] * 3


def test_a_share_that_is_taken_back_is_listed_as_that_share(client, staff):
    players = people(4)
    event = Event(players, rounds_wanted=1, prizes=[30, 10]).finish(players)
    sanctions.take_back_prize(event.entry(event.places()[0]), staff, "Collusion")
    rows = client.get(f"/tournaments/{event.id}").context["prizes"]
    assert [(row["number"], row["amount"], "award" in row) for row in rows] == [
        (1, 20, False),
        (1, 20, True),
    ]


def test_finalists_who_both_lost_and_everybody_else_are_told_why_the_title_passed(staff):
    players = people(4)
    event = Event(players, rounds_wanted=1, playoff_size=4).finish(players)
    assert "Both finalists lost" not in page(None, event)
    corrections.correct_result(event.pairings()[0], "0-0", staff, "Both cheated")
    assert "Both finalists lost, so the places pass over them." in page(None, event)
    assert "You have no place, because both sides lost" in page(players[0], "/rules")
