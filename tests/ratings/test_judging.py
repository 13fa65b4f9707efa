import pytest

from matches.models import Series
from matches.play.moves import abort_as_player, abort_as_staff, resign
from ratings.models import Change, Rating
from ratings.scoring.corrections import correct_match, restore_matches, void_match, void_matches
from ratings.scoring.verdicts import rate_match
from tests.support.api import refusal
from tests.support.cast import register
from tests.support.games import CLASSIC, do_due_work
from tests.support.rated import beat, give_up, rating, seated, values


def test_a_pairs_very_first_match_is_rated_and_only_once(alice, bob):
    series = beat(alice, bob, moves=2)
    rate_match(series)
    assert values(alice, bob) == [1520, 1480]
    assert Change.objects.count() == 2


def test_an_unrated_match_changes_nothing(alice, bob):
    series = beat(alice, bob, rated=False)
    correct_match(series, 1, "Wrong way round")
    assert not Rating.objects.exists()


def test_k_halves_after_ten_matches(alice, bob, charlie):
    beat(alice, bob)
    Rating.objects.filter(player=alice).update(matches=10)
    series = beat(charlie, alice)
    assert [each.k for each in series.verdict.outcomes.order_by("side")] == [40, 20]
    assert not rating(alice).is_provisional


def test_classic_has_a_rating_of_its_own(alice, bob):
    beat(alice, bob, options=CLASSIC)
    assert values(alice, pool="classic") + values(alice) == [1520, 1500]


def test_three_players_are_rated_by_their_places(alice, bob, charlie):
    match = seated(alice, bob, charlie)
    resign(charlie, match.id)
    give_up(match, bob)
    assert values(alice, bob, charlie) == [1527, 1500, 1473]


def test_a_series_is_rated_once_and_not_game_by_game(alice, bob):
    match = seated(alice, bob, best_of=3)
    for loser in (alice, bob, bob):
        assert values(alice) == [1500]
        give_up(match, loser)
        match = match.next()
    assert values(alice, bob) == [1520, 1480]


def test_one_owners_players_are_unrated(alice):
    assert beat(alice, register("Hers", owner=alice)).verdict.unrated == "one_owner"
    assert not Change.objects.exists()


def test_a_no_show_is_unrated(alice, bob):
    match = seated(alice, bob, kind=Series.Kind.EVENT)
    while not match.row.is_over:
        match.time_out() if match.turn(None)["toMove"] == [1] else match.play(0)
    do_due_work()
    assert match.row.series.verdict.unrated == "no_show"


def test_an_aborted_first_game_is_unrated(alice, bob):
    match = seated(alice, bob)
    abort_as_player(bob, match.id)
    do_due_work()
    assert match.row.series.verdict.unrated == "aborted"


def test_a_rated_series_cannot_be_aborted_or_abandoned_to_dodge_a_loss(alice, bob, api):
    first = seated(alice, bob, best_of=3)
    give_up(first, bob)
    second = first.next()
    assert refusal(api(bob).post(f"{second.path}/abort")) == (409, "cannot_abort")
    while not second.row.is_over:
        second.time_out()
    do_due_work()
    assert values(alice, bob) == [1520, 1480]


def test_games_already_won_count_when_staff_abort_a_later_one(alice, bob):
    first = seated(alice, bob, best_of=3)
    give_up(first, bob)
    abort_as_staff(first.next().id)
    do_due_work()
    assert values(alice, bob) == [1520, 1480]


def test_a_repeat_of_either_of_the_last_two_is_unrated(alice, bob):
    def play(opening, loser):
        match = seated(alice, bob)
        match.play(0, match.turn(0)["validMoves"][opening])
        return give_up(match, loser).verdict.unrated

    played = [(0, bob), (0, alice), (0, bob), (1, bob), (2, bob), (0, bob)]
    assert [play(*each) for each in played] == ["", "", "repeat", "", "", ""]


def test_seats_keep_the_ratings_they_started_with(alice, bob, guest):
    beat(alice, bob)
    match = seated(alice, bob)
    give_up(match, alice)
    shown = [(each["rating"], each["provisional"]) for each in match.turn(None)["players"]]
    assert shown == [(1520, True), (1480, True)]
    friendly = seated(alice, guest, rated=False).turn(None)
    assert [each["rating"] for each in friendly["players"]] == [*values(alice), None]


def test_an_agents_profile_has_its_ratings(alice, api):
    agent = register("December")
    beat(agent, alice)
    shown = api().get(f"/agents/{agent.pk}").json()["ratings"]
    assert (list(shown), shown["ultimate"]["rating"]) == (["ultimate"], 1520)


@pytest.mark.parametrize(("winner", "amount"), [(1, -20), (None, 0), (0, 20)])
def test_a_correction_uses_the_ratings_as_they_were(alice, bob, charlie, winner, amount):
    series = beat(alice, bob)
    beat(alice, charlie)
    later_gain = rating(alice).value - 1520
    for _twice in range(2):
        correct_match(series, winner, "Misreported")
    assert rating(alice).value == pytest.approx(1500 + amount + later_gain)
    assert values(bob) == [1500 - amount]
    tally = rating(bob)
    assert (tally.won, tally.drawn, tally.lost) == (winner == 1, winner is None, winner == 0)
    assert rating(bob).changes.count() == (1 if winner == 0 else 3)


def test_a_correction_may_come_before_the_match_is_rated(alice, bob):
    match = seated(alice, bob)
    resign(bob, match.id)
    correct_match(match.row.series, 1, "Misreported")
    do_due_work()
    assert values(alice, bob) == [1480, 1520]


def test_a_match_is_void_until_all_who_voided_it_relent(alice, bob):
    series = beat(alice, bob)
    void_match(series, "Both lost")
    void_matches([series.pk], "Thrown", by="staff")
    correct_match(series, 1, "Bob won")
    assert (values(alice, bob), rating(bob).is_listed) == ([1500, 1500], False)
    restore_matches([series.pk], "Not thrown", by="staff")
    assert (values(alice, bob), rating(bob).is_listed) == ([1480, 1520], True)
