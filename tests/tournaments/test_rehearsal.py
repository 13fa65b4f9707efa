import json

import pytest
from django.core.management import CommandError, call_command

from accounts.models import Player
from accounts.players import house_bot
from matches.models import Game, Series
from tests.support.games import CLASSIC
from tournaments.demo import open_demo_tournament
from tournaments.models import Tournament
from tournaments.planning.rehearsal import plan_rehearsal, play_through

QUICK = ["--game", "ultimate", "--option", "variant=classic", "--best-of", "1"]


def test_a_rehearsal_runs_to_a_champion_unrated_and_past_the_bots_pace(db, capsys, rate_limits):
    usual = house_bot("random")
    call_command("rehearse", "--entrants", "3", "--json", *QUICK)
    event = Tournament.objects.get(pk=json.loads(capsys.readouterr().out.splitlines()[-1])["id"])
    assert (event.status, event.entries.filter(place=1).count()) == ("finished", 1)
    assert not Series.objects.filter(rated=True).exists()
    assert set(Game.objects.values_list("status", flat=True)) == {"finished"}
    assert house_bot("random") == usual


@pytest.mark.parametrize(("name", "matches"), [("round_robin", 3), ("knockout", 2), ("arena", 5)])
def test_a_rehearsal_plays_each_format(db, name, matches):
    call_command("rehearse", "--entrants", "3", "--format", name, *QUICK)
    event = Tournament.objects.get(format=name, status="finished")
    assert event.entries.filter(place=1).exists()
    assert Series.objects.count() == Series.objects.exclude(finished_at=None).count() == matches


def test_a_rehearsal_that_was_stopped_goes_on_and_its_bots_play_again(db):
    event = plan_rehearsal(2, "ultimate", options=CLASSIC, best_of=1)
    assert next(play_through(event)) == (1, 2)
    assert list(play_through(event)) == [(2, 2)]
    plan_rehearsal(3, "ultimate")
    assert Player.objects.filter(is_demo=True).count() == 3


@pytest.mark.parametrize("arguments", [["1"], ["4", "--option", "moon=1"]])
def test_a_bad_rehearsal_is_refused_with_a_reason(db, arguments):
    with pytest.raises(CommandError):
        call_command("rehearse", "--entrants", *arguments)
    assert not Tournament.objects.exists()


def test_the_demo_keeps_one_open_event(alice):
    for _start in range(2):
        open_demo_tournament(alice)
    assert list(Tournament.objects.values_list("status", "is_demo")) == [("open", True)]


def test_a_rehearsal_is_right_beside_a_running_server(server):
    last_line = server.manage("rehearse", "--entrants", "6", "--json", *QUICK).splitlines()[-1]
    event = server.client().get(f"/tournaments/{json.loads(last_line)['id']}").json()
    assert (event["status"], len(event["rounds"])) == ("finished", 4)
    assert {len(match["games"]) for matches in event["rounds"] for match in matches} == {1}
    assert event["champion"]["playerId"] == event["bracket"][-1][0]["winner"]
