"""Events whose games have banks: how they are planned, and that they still end on time."""

from datetime import timedelta

import pytest
from django.core.management import call_command

from matches.play import clocks
from matches.play.time_control import TimeControl
from matches.setup.time_limit import decide_by_score
from tests.support.clock import Clock
from tests.support.events import Event, do_event_work, people
from tests.support.hosting import PLAN, Hosted
from tournaments.hosting.fit import best_fit, length_of
from tournaments.models import Entry, Tournament

BANK = {"bank_seconds": 100, "increment_seconds": 2}
pytestmark = pytest.mark.django_db


def test_a_host_asks_for_a_bank_by_the_api(alice, api, client):
    hosted = Hosted(alice, bankSeconds=180, incrementSeconds=2)
    shown = hosted.read()
    assert (shown["turnSeconds"], shown["bankSeconds"], shown["incrementSeconds"]) == (None, 180, 2)
    assert "3 minutes each, plus 2 seconds a turn" in client.get(f"/tournaments/{hosted.id}").text
    for bad in ({"turnSeconds": 5}, {"minutes": 2}, {"minutes": 20, "entrants": 24}):
        assert api(alice).post("/tournaments", PLAN | {"bankSeconds": 180} | bad).status_code == 400
    assert api(alice).post("/tournaments", PLAN | {"incrementSeconds": 2}).status_code == 400


def test_the_hosts_page_offers_named_banks_and_plans_for_the_whole_of_them(alice, client):
    client.force_login(alice)
    form = {"name": "Club", "game": "ultimate", "minutes": 90, "entrants": 8, "clock": "quick"}
    form |= {"best_of": 1, "audience": "both", "visibility": "public", "time_zone": "UTC"}
    said = client.get("/tournaments/new", form, headers={"X-Suggestion": "1"}).text
    client.post("/tournaments/new", form)

    assert "3 minutes each, plus 3 seconds a turn" in said
    assert Tournament.objects.get().time_control == TimeControl(None, 180, 3)
    fit = best_fit("ultimate", 8, 90, control=TimeControl(None, 180, 3))
    assert fit.match_seconds == 2 * 180 + 3 * length_of("ultimate").turns


def test_the_admins_estimate_counts_both_banks(staff, client):
    client.force_login(staff)
    figures = {"game_name": "laundry", "playoff_size": 0, "best_of": 1, "turn_seconds": 60}
    figures |= {"capacity": 2, "rounds_wanted": 1, "break_seconds": 0, "format": "swiss"}
    path = "/admin/tournaments/tournament/estimate/"
    assert "Up to 20\xa0minutes" in client.get(path, figures | {"bank_seconds": 600}).json()["text"]


def test_a_round_ends_on_time_whatever_the_banks_hold(monkeypatch):
    clock, players = Clock(monkeypatch), people(2)
    event = Event(players, minutes=2, rounds_wanted=1, bank_seconds=3600).next_round()
    game = event.game_of(players[0])
    game.play_on(2)
    clock.wait(minutes=2)
    assert (game.row.result["reason"], event.row.status) == ("time_up", "finished")


def test_a_bank_that_ran_out_before_the_round_did_forfeits(monkeypatch):
    clock, players = Clock(monkeypatch), people(2)
    game = Event(players, minutes=5, rounds_wanted=1, **BANK).next_round().game_of(players[0])
    game.play_on(2)
    clock.now = game.row.deadline + timedelta(seconds=1)
    assert not decide_by_score(game.row.series_id, clock.now)
    assert clocks.record_timeout(game.id, clock.now)
    assert game.row.result["reason"] == "forfeit"


def test_whoever_empties_a_bank_without_a_move_is_a_no_show(monkeypatch):
    clock, players = Clock(monkeypatch), people(4)
    event = Event(players, rounds_wanted=2, **BANK).next_round()
    game = event.game_of(players[0])
    assert game.row.deadline == clock.now + timedelta(seconds=110)  # Ten are to open the game.
    game.play(0)
    clock.now = game.row.deadline
    clocks.record_timeout(game.id, clock.now)
    do_event_work()
    assert Entry.objects.get(player=game.players[1]).status == Entry.Status.NO_SHOW


@pytest.mark.parametrize("game_name", ["ultimate", "laundry", "tactics"])
@pytest.mark.parametrize("control", [BANK, {"turn_seconds": 60}])
@pytest.mark.parametrize(("second_comes", "result"), [(False, "0-0"), (True, "0-1")])
def test_only_whoever_comes_wins_against_a_no_show(
    monkeypatch, game_name, control, second_comes, result
):
    clock = Clock(monkeypatch)
    event = Event(people(4), game_name=game_name, options={}, **control).next_round()
    played, missed = (event.game_of(each.a.player) for each in event.pairings())
    played.play_on(1)
    while movers := missed.turn(None)["toMove"]:
        if second_comes and 1 in movers:
            missed.play(1)
        else:
            clock.now = missed.row.deadline
            assert clocks.record_timeout(missed.id, clock.now)
    do_event_work()
    pairing = event.pairings()[1]
    assert (pairing.result, pairing.played) == (result, False)
    assert (pairing.a.status, pairing.b.is_active) == (Entry.Status.NO_SHOW, second_comes)
    call_command("audit_games")
