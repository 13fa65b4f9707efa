"""Who goes through, who is placed and who is paid, when an event leaves its usual path."""

import csv
import io

import pytest

from matches.play.moves import resign
from tests.support.events import Event, do_event_work, people, players_in
from tests.support.ledger import audited_ledger  # noqa: F401
from tournaments.entering.entries import join, leave
from tournaments.models import Entry, Pairing, Prize, Tournament
from tournaments.prizes import awards as prizes
from tournaments.record import Record
from tournaments.running import controls, corrections, sanctions
from tournaments.sheets.standings import standings_csv
from wallet.ledger import pots

pytestmark = pytest.mark.django_db
PRIZES = [40, 20, 10]


@pytest.fixture(autouse=True)
def _no_prize_waits_for_fair_play(monkeypatch):
    """These matches are lost by resigning at once, which raises flags."""
    monkeypatch.delitem(prizes.holds, "flag")


def at_the_cut(staff, entrants, rounds=1, **plan):
    """An event in the break before its playoff, and its players in the order of its table."""
    players = people(entrants)
    event = Event(players, staff, rounds_wanted=rounds, prizes=PRIZES, **{"playoff_size": 4} | plan)
    for _round in range(rounds):
        event.next_round().finish_round(players)
    return event, list(event.table())


def paid(event):
    do_event_work()
    awards = event.row.awards.filter(status="paid")
    assert pots.balance_of(event.row.topic) == -sum(prize.amount for prize in awards)
    return {prize.paid_to: prize.amount for prize in awards}


def seeds(event):
    return [entry.player for entry in Record(event.row).seeds]


def places(event):
    return {each.player: each.place for each in event.row.entries.filter(place__isnull=False)}


def correct(pairing, result, staff):
    corrections.correct_result(pairing, result, staff, "A misreport")


@pytest.mark.parametrize("how", ["both leave", "corrected"])
def test_the_title_and_prizes_pass_over_finalists_who_both_lose(staff, client, how):
    event, table = at_the_cut(staff, 4, rounds=3)
    event.next_round().finish_round(table)
    if how == "both leave":
        leave(event.id, table[0])
        leave(event.id, table[1])
    event.finish(table)
    if how == "corrected":
        correct(event.pairings()[0], "0-0", staff)
        assert event.pairings()[0].goes_through is None
    assert places(event) == {table[2]: 1, table[3]: 2}
    assert paid(event) == {table[2]: 40, table[3]: 20}
    assert client.get(event.row.get_absolute_url()).status_code == 200


def test_the_next_opponent_of_two_who_both_lost_has_a_walkover(staff, client):
    event, table = at_the_cut(staff, 4, rounds=3)
    event.next_round().finish_round(table)
    correct(event.pairing_of(table[0]), "0-0", staff)
    (final,) = event.next_round().pairings()
    assert (players_in(final), final.result, event.row.status) == ([table[1]], "1-0", "finished")
    assert paid(event) == {table[1]: 40, table[2]: 20}
    assert "Walkover" in client.get(event.row.get_absolute_url()).text


def test_half_a_bracket_can_be_empty(staff, client):
    event, table = at_the_cut(staff, 5, playoff_size=8)
    event.next_round().finish_round(table)
    correct(event.pairing_of(table[3]), "0-0", staff)
    leave(event.id, table[0])
    (semi_final,) = event.next_round().pairings()
    assert (semi_final.board, players_in(semi_final)) == (2, table[1:3])
    _name, bouts = client.get(event.row.get_absolute_url()).context["bracket"][1]
    assert [bout.pairing for bout in bouts] == [None, semi_final]
    assert places(event.finish(table)) == {table[1]: 1, table[2]: 2}


def test_two_who_both_lost_their_only_match_win_nothing(staff):
    players = people(2)
    event = Event(players, staff, prizes=PRIZES).finish(players)
    correct(event.pairings()[0], "0-0", staff)
    assert (places(event), paid(event)) == ({}, {})


def test_until_the_playoff_starts_the_next_in_the_table_move_up(staff):
    event, table = at_the_cut(staff, 6)
    controls.disqualify(event.entry(table[0]), staff, "An engine")
    controls.withdraw(event.entry(table[3]), staff, "Went home")
    assert [event.entry(table[n]).why_out for n in (0, 3)] == ["An engine", "Went home"]
    assert seeds(event) == [table[1], table[2], table[4], table[5]]
    sanctions.reinstate(event.entry(table[0]), staff, "Cleared")
    assert seeds(event) == [table[0], table[1], table[2], table[4]]
    event.finish(table)
    assert table[3] not in {**places(event), **paid(event)}


def test_a_playoff_that_is_left_with_one_player_is_not_played(staff):
    event, (first, second) = at_the_cut(staff, 2)
    leave(event.id, first)
    event.next_round()
    assert (event.row.status, event.row.rounds_paired) == ("finished", 1)
    assert paid(event) == {second: 40}


def test_a_winner_who_is_then_disqualified_is_not_in_the_final(staff):
    event, table = at_the_cut(staff, 4, rounds=3)
    event.next_round().finish_round(table)
    sanctions.disqualify(event.entry(table[0]), staff, "An engine")
    assert [players_in(each) for each in event.next_round().pairings()] == [[table[1]]]


def test_a_leader_who_leaves_with_a_match_to_play_has_no_place_or_prize(staff):
    first, second = players = people(2)
    event = Event(players, staff, prizes=PRIZES, rounds_wanted=3)
    for _round in range(2):
        event.next_round().finish_round(players)
    leave(event.id, first)
    assert (places(event.finish(players)), paid(event)) == ({second: 1}, {second: 40})


def test_leaving_after_ones_last_match_costs_nothing(staff):
    event, table = at_the_cut(staff, 4, rounds=3)
    event.next_round().finish_round(table).next_round()
    assert leave(event.id, table[2]) is False
    resign(table[1], event.game_of(table[1]).id)
    assert leave(event.id, table[0]) is False  # No worker has heard of the win yet.
    assert paid(event) == dict(zip(table, PRIZES, strict=False))


def test_a_corrected_no_show_counts_as_any_other_result_and_can_be_put_back(staff):
    event = Event(people(2), staff, prizes=PRIZES).next_round()
    present, absent = players_in(event.pairings()[0])
    event.stay_away(absent)
    correct(event.pairings()[0], "0-1", staff)
    assert (places(event), paid(event)) == ({absent: 1, present: 2}, {absent: 40, present: 20})
    assert (event.entry(absent).status, event.pairings()[0].played) == ("active", True)
    correct(event.pairings()[0], "1-0", staff)
    assert (places(event), paid(event)) == ({present: 1}, {present: 40})
    assert (event.entry(absent).status, event.pairings()[0].played) == ("no_show", False)


def test_seeds_follow_a_correction_in_the_break_before_the_playoff(staff):
    event, (first, second) = at_the_cut(staff, 2)
    (pairing,) = event.pairings()
    correct(pairing, pairing.result[::-1], staff)
    assert seeds(event) == [second, first]
    assert players_in(event.next_round().pairings()[0]) == [second, first]


def test_level_players_share_a_rank_a_place_and_the_prizes(staff, client):
    players = people(6)
    event = Event(players, staff, rounds_wanted=1, prizes=[60, 30, 10, 2]).finish(players)
    shared = [1, 1, 1, 4, 4, 4]
    assert [row.rank for row in event.table().values()] == shared
    found = client.get(f"/api/v1/tournaments/{event.id}").json()
    assert [(row["rank"], row["place"]) for row in found["standings"]] == [(n, n) for n in shared]
    assert [each["name"] for each in found["champions"]] == [p.name for p in event.places()[:3]]
    sheet = csv.DictReader(io.StringIO(standings_csv(Record(event.row)).decode("utf-8-sig")))
    assert [int(row["rank"]) for row in sheet] == shared
    assert [paid(event).get(player) for player in event.table()] == [34, 33, 33, 1, 1, None]
    assert str(Prize.objects.get(number=2)) == "A share of the prizes in Test Cup"


def test_taking_back_one_prize_leaves_stored_places_and_other_payouts_alone(staff):
    players = people(4)
    event = Event(players, staff, rounds_wanted=1).finish(players)
    table = list(event.table())
    for place, player in enumerate(table, 1):  # As when a lot decided between level players.
        Entry.objects.filter(player=player).update(place=place)
    Tournament.objects.update(prizes=PRIZES, approved_prizes=sum(PRIZES))
    sanctions.take_back_prize(event.entry(table[2]), staff, "Collusion")
    assert [places(event)[player] for player in table] == [1, 2, 3, 4]
    assert paid(event) == {table[0]: 40, table[1]: 20}


def test_a_playoff_that_was_stored_with_a_winner_who_had_lost_stays_as_it_was(staff, client):
    event, table = at_the_cut(staff, 4, rounds=3)
    before = places(event.finish(table)), paid(event)
    Pairing.objects.filter(round__is_playoff=True, board=1).update(result="0-0")
    for act in (sanctions.take_back_prize, sanctions.restore_prize):
        act(event.entry(table[2]), staff, "A second look")
    assert (places(event), paid(event)) == before
    sanctions.disqualify(event.entry(table[3]), staff, "An engine")
    assert (event.places(), paid(event)) == (table[:3], before[1])
    assert "No winner" in client.get(event.row.get_absolute_url()).text
    found = client.get(f"/api/v1/tournaments/{event.id}").json()
    assert (found["champion"]["name"], found["bracket"][-1][0]["winner"]) == (table[0].name, None)


def test_one_who_is_disqualified_before_the_start_frees_a_place(staff, client):
    cheat, other, newcomer = people(3)
    event = Event([cheat, other], staff, capacity=2)
    sanctions.disqualify(event.entry(cheat), staff, "A second account")
    join(event.id, newcomer)
    assert client.get(f"/api/v1/tournaments/{event.id}").json()["entrants"] == 2
    client.force_login(staff)
    address = f"/admin/tournaments/entry/{event.entry(cheat).pk}/reinstate/"
    assert "is full" in client.post(address, {"reason": "Cleared"}, follow=True).text
