from importlib import import_module

import pytest
from django.apps import apps

from accounts.lifecycle import deleting_players, exporters, merging_players
from accounts.models import Agent, Player
from common.errors import Refusal
from ratings.models import Rating
from tests.support.cast import register
from tests.support.events import Event, do_event_work, people, players_in
from tests.support.ledger import audited_ledger, history  # noqa: F401
from tournaments.entering.entries import join, leave
from tournaments.models import Entry, Prize, Tournament
from tournaments.pages import entry_wording
from tournaments.planning.plans import change_plan
from tournaments.prizes import awards
from tournaments.running import controls, corrections, sanctions
from wallet.ledger import pots
from wallet.ledger.spending import spend
from wallet.models import Transfer, Wallet

BONUS = 50


def gain(player):
    """Since signing up, less any debt."""
    return sum(amount for _kind, amount in history(player)) - BONUS


def pot(event):
    return pots.balance_of(event.row.topic)


def waiting():
    return list(Prize.objects.filter(status="waiting").values_list("number", "held_by"))


def test_fees_fill_the_pot_and_prizes_come_out_of_it(alice, bob, charlie):
    players = [alice, bob, charlie]
    event = Event(players, fee=10, prizes=[20, 5], rounds_wanted=3)
    join(event.id, alice, pay=10)
    assert pot(event) == 30
    event.finish(players)
    assert ([*map(gain, players)], pot(event)) == ([10, -5, -10], 5)
    line = Transfer.objects.get(wallet=alice.pk, kind="prize")
    assert (line.link, line.lots.get().bucket) == (f"/tournaments/{event.id}", "earned")


def test_a_fee_that_cannot_be_paid_enters_nobody(alice):
    event = Event(fee=BONUS + 1)
    with pytest.raises(Refusal, match="you have 50"):
        join(event.id, alice, pay=BONUS + 1)
    assert not Entry.objects.exists()


def test_leaving_returns_the_fee_only_before_the_start_and_coming_back_is_free(alice, bob):
    event = Event([alice, bob], fee=10, rounds_wanted=3)
    leave(event.id, alice)
    assert (gain(alice), pot(event)) == (0, 10)
    join(event.id, alice, pay=10)
    event.next_round()
    leave(event.id, alice)
    join(event.id, alice)
    assert (gain(alice), pot(event)) == (-10, 20)


def test_what_is_said_of_a_fee_is_what_happens_to_it(alice, bob, charlie, staff):
    event = Event([alice, bob, charlie], fee=10, rounds_wanted=3)

    def said(player):
        return entry_wording.fee_in_words(event.row, event.entry(player))

    controls.pause(event.id, staff, "A delay")
    assert "comes back if you leave before the start" in entry_wording.cost_of_joining(event.row)
    assert said(alice) == "Leave before the start, and the fee of 10 credits comes back."
    leave(event.id, alice)
    controls.resume(event.id, staff)
    event.next_round()
    sanctions.disqualify(event.entry(charlie), staff, "Rude")
    assert said(bob) == said(charlie) == ""
    controls.cancel(event.id, staff, "The hall is shut")
    assert said(bob) == "The fee of 10 credits is being returned."
    assert said(charlie) == "The fee of 10 credits is kept, because of the disqualification."
    do_event_work()
    assert [*map(gain, [alice, bob, charlie])] == [0, 0, -10]


def test_too_few_entrants_cancel_the_event_with_fees_returned(alice):
    event = Event([alice], fee=10).next_round()
    assert (event.row.status, gain(alice), pot(event)) == ("cancelled", 0, 0)


def test_cancelling_returns_every_fee_but_those_of_the_disqualified(alice, bob, charlie, staff):
    event = Event([alice, bob, charlie], fee=10).next_round()
    match, bye = event.pairings()
    present, absent = players_in(match)
    for _turn in range(3):
        event.game_of(present).play(0)
        event.game_of(present).time_out()
    do_event_work()
    sanctions.disqualify(bye.a, staff, "Rude")
    controls.cancel(event.id, staff, "The hall is shut")
    do_event_work()
    assert [*map(gain, [present, absent, bye.a.player])] == [0, 0, -10]
    sanctions.reinstate(bye.a, staff, "A mistake")
    do_event_work()
    assert gain(bye.a.player) == 0


def test_an_upgrade_returns_the_fee_that_a_cancelled_event_kept_from_a_no_show(alice):
    event = Event([alice], fee=10)
    Entry.objects.update(status="no_show")
    Tournament.objects.update(status="cancelled", due_at=None)
    migration = import_module("tournaments.migrations.0004_return_no_shows_fees")
    migration.wake_cancelled_events(apps, None)
    do_event_work()
    assert (gain(alice), pot(event)) == (0, 0)


def test_prizes_beyond_the_pot_wait_for_a_superuser(alice, bob, charlie, staff):
    event = Event([alice, bob], organiser=charlie, fee=10, prizes=[15, 10]).finish([alice, bob])
    assert (gain(alice), gain(bob), waiting()) == (5, -10, [(2, "approval")])
    for approver, total in [(charlie, 25), (staff, 24)]:
        with pytest.raises(Refusal):
            controls.approve_prizes(event.id, approver, total)
    controls.approve_prizes(event.id, staff, 25)
    do_event_work()
    assert (gain(bob), pot(event), waiting()) == (0, -5, [])


def test_organisers_and_their_agents_win_nothing(alice, staff):
    players = [register("Own", owner=staff), staff, alice]
    event = Event(players, organiser=staff, prizes=[30, 20], rounds_wanted=3).finish(players)
    assert event.places() == players
    assert (history(staff), gain(alice)) == ([], 30)


@pytest.mark.parametrize("claimed_by_organiser", [False, True])
def test_an_agents_prize_waits_for_its_owner(alice, bob, staff, claimed_by_organiser):
    agent = register("Stray")
    Event([agent, bob], organiser=staff, prizes=[30]).finish([agent, bob])
    assert waiting() == [(1, "unclaimed")]
    Player.objects.filter(pk=agent.pk).update(owner=staff if claimed_by_organiser else alice)
    do_event_work()
    do_event_work()
    assert (gain(alice), gain(bob)) == ((0, 30) if claimed_by_organiser else (30, 0))
    assert history(staff) == []


def test_an_agent_pays_from_its_owners_wallet_within_its_limit(alice):
    agent, event = register("Spender", owner=alice), Event(fee=10)
    with pytest.raises(Refusal, match="daily limit"):
        join(event.id, agent, pay=10)
    Agent.objects.update(daily_limit=10)
    join(event.id, agent, pay=10)
    assert gain(alice) == -10


def test_another_app_can_hold_a_prize_until_it_is_satisfied(alice, bob, staff, monkeypatch):
    flagged = [alice]
    hold = awards.Hold(lambda prize: prize.entry.player in flagged, "of a flag")
    monkeypatch.setitem(awards.holds, "test", hold)
    Event([alice, bob], organiser=staff, prizes=[30, 20]).finish([alice, bob])
    assert (gain(alice), gain(bob), waiting()) == (0, 20, [(1, "test")])
    flagged.clear()
    do_event_work()
    assert gain(alice) == 30


def test_a_prize_follows_a_corrected_result_even_once_it_is_spent(alice, bob, staff):
    event = Event([alice, bob], organiser=staff, prizes=[100]).finish([alice, bob])
    spend(alice, 120, key="spree", label="A spree", link="", reference="spree")
    (pairing,) = event.pairings()
    corrections.correct_result(pairing, pairing.result[::-1], staff, "Alice used an engine")
    do_event_work()
    assert event.places() == [bob, alice]
    assert (Wallet.objects.get(pk=alice.pk).debt, gain(bob)) == (70, 100)
    assert event.row.acts.first().reason == "Alice used an engine"


def test_disqualifying_a_champion_moves_everyone_up_and_can_be_undone(alice, bob, charlie, staff):
    players = [alice, bob, charlie]
    event = Event(players, fee=20, prizes=[40, 20], rounds_wanted=3).finish(players)
    sanctions.disqualify(event.entry(alice), staff, "Collusion")
    do_event_work()
    assert (event.places(), [*map(gain, players)]) == ([bob, charlie], [-20, 20, 0])
    sanctions.reinstate(event.entry(alice), staff, "Cleared")
    do_event_work()
    assert (event.places(), [*map(gain, players)], pot(event)) == (players, [20, 0, -20], 0)


def test_a_prize_that_is_taken_back_goes_to_nobody_and_can_be_restored(alice, bob, staff):
    event = Event([alice, bob], fee=10, prizes=[20]).finish([alice, bob])
    for _twice in range(2):
        sanctions.take_back_prize(event.entry(alice), staff, "Collusion")
        do_event_work()
    assert (gain(alice), gain(bob), pot(event), event.places()[0]) == (-10, -10, 20, alice)
    sanctions.restore_prize(event.entry(alice), staff, "Cleared")
    do_event_work()
    assert (gain(alice), pot(event)) == (10, 0)


def test_accounts_in_one_unfinished_event_cannot_be_merged(alice, bob):
    Event([alice, bob])
    with pytest.raises(Refusal, match="in a tournament together"):
        merging_players.send(sender=Player, source=alice, target=bob)


def test_a_merge_moves_entries_and_prizes(alice, bob, charlie, staff):
    past = Event([alice, bob], organiser=staff, prizes=[30]).finish([alice, bob])
    coming = Event([alice, charlie], fee=10)
    leave(coming.id, charlie)
    merging_players.send(sender=Player, source=alice, target=charlie)
    assert (past.places()[0], Prize.objects.get().paid_to) == (charlie, charlie)
    assert list(coming.table()) == [charlie]
    (entry, _coming) = exporters["tournaments"](charlie)
    assert (entry["place"], entry["prizes"]) == (1, [{"amount": 30, "status": "paid"}])


def test_a_deleted_account_leaves_its_events(alice):
    coming, running = Event([alice], fee=10), Event([alice, *people(3)]).next_round()
    deleting_players.send(sender=Player, players=[alice])
    do_event_work()
    assert (coming.entry(alice).status, pot(coming)) == ("left", 0)
    assert running.entry(alice).status == "withdrawn"
    assert running.pairing_of(alice).result


def test_a_prize_that_falls_to_a_deleted_account_is_not_tried_for_ever(alice, bob, staff):
    event = Event([alice, bob], organiser=staff, prizes=[30]).finish([alice, bob])
    Player.objects.filter(pk=bob.pk).update(is_active=False)
    sanctions.disqualify(event.entry(alice), staff, "Collusion")
    do_event_work()
    prize = Prize.objects.get(entry__player=bob)
    assert (prize.status, prize.held_by, prize.due_at) == ("waiting", "closed", None)


def test_an_organiser_cannot_stretch_an_approval_over_more_events(charlie):
    approved = {"organiser": charlie, "prizes": [30], "approved_prizes": 30}
    once, weekly = Event(**approved), Event(**approved, repeats="weekly")
    change_plan(once.id, charlie, {"repeats": "hourly"})
    controls.start_round_now(weekly.id, charlie, 1)
    assert (once.row.approved_prizes, weekly.row.repeat.approved_prizes) == (0, 0)


def test_an_organiser_cannot_undo_a_disqualification_by_other_staff(alice, bob, charlie):
    entry = Event([alice], organiser=charlie).entry(alice)
    for actor in (charlie, bob):
        sanctions.disqualify(entry, actor, "Collusion")
    with pytest.raises(Refusal, match="Only whoever"):
        controls.reinstate(entry, charlie, "A friend")


def test_ratings_follow_a_corrected_result(alice, bob, staff):
    (pairing,) = Event([alice, bob]).finish([alice, bob]).pairings()

    def ratings():
        return [round(Rating.objects.get(player=player).value) for player in (alice, bob)]

    assert ratings() == [1520, 1480]
    for result, after in [(pairing.result[::-1], [1480, 1520]), ("0-0", [1500, 1500])]:
        corrections.correct_result(pairing, result, staff, "A misreport")
        assert ratings() == after
