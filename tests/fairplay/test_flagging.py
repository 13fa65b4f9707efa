from functools import partial

import pytest
from django.contrib.admin.models import LogEntry

from accounts.lifecycle import exporters, merging_players
from accounts.models import Player
from fairplay import review
from fairplay.demo import fill_demo_flags
from fairplay.models import Flag, Showing
from fairplay.reports import report
from fairplay.wording import evidence_sentence
from matches.models import MatchEnded, Series
from matches.play.causes import By, Cause, Why
from matches.play.moves import resign
from matches.setup import listeners
from matches.setup.forfeits import forfeit_series
from matches.setup.series import settle_game
from portal.account.deletion import delete_account
from ratings.scoring.verdicts import rate_match
from tests.support.cast import register
from tests.support.events import Event
from tests.support.games import do_due_work
from tests.support.races import race
from tests.support.rated import beat, give_up, seated


def flags(status="open"):
    return sorted(Flag.objects.filter(status=status).values_list("rule", flat=True))


def test_a_pairs_very_first_match_is_rated_with_no_flag(alice, bob):
    assert beat(alice, bob).verdict.counts
    assert flags() == []


def test_deterministic_agents_that_repeat_themselves_are_not_flagged(alice, bob):
    unrated = []
    for _match in range(4):
        match = seated(alice, bob, options={"variant": "classic"})
        match.play_on(11)
        unrated.append(give_up(match, bob).verdict.unrated)
    assert (unrated, flags()) == (["", "repeat", "repeat", "repeat"], [])


@pytest.mark.parametrize(("moves", "is_early"), [(10, True), (11, False)])
def test_early_means_before_the_players_own_sixth_turn(alice, bob, moves, is_early):
    beat(alice, bob, moves=moves)
    assert Showing.objects.get(player=bob).gave_up_early == is_early


def test_one_owners_players_are_flagged_once_where_it_counts(alice):
    agent = register("Hers", owner=alice)
    beat(alice, agent, rated=False)
    assert flags() == []
    beat(alice, agent)
    beat(agent, alice)
    assert (flags(), Flag.objects.get().evidence.count()) == (["same_owner"], 2)


@pytest.mark.parametrize(("code", "raised"), [("", ["same_owner"]), ("room12", [])])
def test_a_shared_address_is_no_flag_in_an_event_with_a_code(alice, bob, code, raised):
    Player.objects.update(address_hash="one address")
    Event([alice, bob], entry_code=code, rated=False).finish([alice, bob])
    assert flags() == raised


def test_a_dismissed_flag_returns_only_on_new_evidence(feeding, alice, bob, charlie, staff):
    assert flags() == ["feeding", "thrown_games"]
    assert "Bob resigned or forfeited 4 matches to Alice" in evidence_sentence(feeding)
    for flag in Flag.objects.all():
        review.dismiss(flag, staff, "Learning the controls")
    beat(bob, charlie)
    assert flags() == []
    beat(alice, bob)
    assert flags() == ["feeding", "thrown_games"]


@pytest.mark.parametrize("answers_others", [True, False])
def test_timing_out_is_flagged_only_while_answering_others(alice, bob, answers_others):
    agent = register("December")
    kept = seated(agent, bob)
    for _match in range(3):
        assert flags() == []  # A crash or two in one of several games is no pattern.
        dropped = seated(alice, agent, kind=Series.Kind.LADDER)
        while not dropped.row.is_over:
            dropped.play(0)
            dropped.time_out()
            kept.play_on(2 * answers_others)
        do_due_work()
    assert flags() == ["selective_timeouts"] * answers_others
    assert {each.answered_nobody for each in Showing.objects.filter(player=agent)} == {
        not answers_others
    }


@pytest.mark.parametrize(
    ("kind", "others", "raised"),
    [("ladder", 0, []), ("ladder", 8, ["feeding"]), ("challenge", 0, ["feeding"])],
)
def test_gains_from_one_opponent_are_judged_against_who_could_be_met(
    alice, bob, charlie, monkeypatch, kind, others, raised
):
    monkeypatch.setattr("fairplay.rules.EARLY_TURNS", -1)  # So every loss was played out.
    monkeypatch.setattr("ratings.scoring.elo.PROVISIONAL_K", 20)
    beat(alice, charlie, kind=Series.Kind.LADDER)
    for pair in range(others // 2):
        beat(register(f"Winner{pair}"), register(f"Loser{pair}"), kind=Series.Kind.LADDER)
    for _match in range(12):
        beat(alice, bob, kind=kind)
    assert flags() == raised


def test_an_owner_who_spreads_thrown_matches_over_its_agents_is_flagged(alice, bob):
    agents = [register(name, owner=bob) for name in ("First", "Second")]
    for agent in agents * 2:
        beat(alice, agent)
    assert evidence_sentence(Flag.objects.get()) == (
        "Players of Bob resigned or forfeited 4 challenges to Alice before their sixth turn."
    )


def test_no_merge_closes_a_flag(feeding, alice, bob, charlie):
    for _match in range(4):
        beat(alice, charlie)
    merging_players.send(Player, source=bob, target=charlie)
    assert flags() == ["feeding", "thrown_games"]
    assert Flag.objects.open().get(rule="feeding").evidence.count() == 8
    merging_players.send(Player, source=charlie, target=alice)
    assert Flag.objects.open().naming(alice).count() == 2


def test_an_export_has_flags_and_reports_and_a_deletion_erases_the_words(
    feeding, alice, bob, referee
):
    report(alice, bob, "Rude")
    report(bob, alice, "Ruder")
    assert [(each["rule"], len(each["matchIds"])) for each in exporters["flags"](alice)] == [
        ("feeding", 4)
    ]
    assert [each["text"] for each in exporters["reports"](alice)] == ["Rude"]
    referee.post(f"/admin/fairplay/flag/{feeding.pk}/dismiss/", {"reason": "Learning"})
    delete_account(alice)
    assert LogEntry.objects.get().object_repr == "flag"
    assert not alice.reports.exists()
    assert list(bob.reports.values_list("text", "is_open")) == [("", False)]
    assert flags() == ["thrown_games"]


def test_the_demo_fills_the_work_queue_once(alice, referee):
    for _start in range(2):
        fill_demo_flags(alice)
    do_due_work()
    page = referee.get("/admin/").text
    assert page.count("Feeding: DemoFeeder, DemoFarmer") == page.count("gave up without") == 1


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_matches_that_end_at_once_see_each_other(alice, bob):
    for _match in range(4):
        match = seated(alice, bob)
        resign(bob, match.id)
        settle_game(match.id)
        rate_match(match.row.series)
    heard = MatchEnded.objects.filter(listener="fairplay").values_list("pk", flat=True)
    race(*(partial(listeners.pass_on, pk) for pk in heard))
    assert flags() == ["feeding", "thrown_games"]


@pytest.mark.parametrize(
    ("why", "is_thrown"),
    [
        (Why(Cause.WITHDRAWN, By.PLAYER), True),
        (Why(Cause.WITHDRAWN, By.ORGANISER), False),
        (Why(Cause.DISQUALIFIED, By.STAFF), False),
    ],
)
def test_a_match_that_staff_forfeit_for_a_player_is_not_thrown(alice, bob, why, is_thrown):
    forfeit_series(seated(alice, bob, kind=Series.Kind.EVENT).row.series_id, 1, why)
    do_due_work()
    assert Showing.objects.get(player=bob).gave_up_early == is_thrown
