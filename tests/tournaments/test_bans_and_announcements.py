import pytest

from common.errors import Refusal
from gateway.agents import change_agent, register_agent
from matches.models import Game
from matches.play.moves import resign
from tests.support.api import Api
from tests.support.clock import Clock
from tests.support.events import Event, do_event_work, people, players_in
from tests.support.hosting import Hosted
from tournaments.entering.entries import join
from tournaments.news.entrants import news_for
from tournaments.running import announcements, controls
from tournaments.running.map_bans import ban_map

pytestmark = pytest.mark.django_db
BANS = {"game_name": "tactics", "options": {}, "map_bans": True}


def maps_played():
    return [game.state["options"]["map"] for game in Game.objects.order_by("number")]


@pytest.mark.parametrize("name", ["swiss", "round_robin", "knockout", "arena"])
def test_a_match_starts_as_soon_as_both_have_banned(name):
    first, second = people(2)
    event = Event([first, second], format=name, minutes=30, **BANS).next_round()
    offered = [each["map"] for each in news_for(first)[0]["mapsToBan"]]
    address = f"/tournaments/{event.id}/ban"
    assert Api(first).post(address, {"map": "moon"}).status_code == 400
    Api(first).post(address, {"map": "open"})
    do_event_work()
    assert news_for(first)[0]["message"].startswith("You banned Open. Your opponent is choosing.")
    assert ([each["map"] for each in news_for(second)[0]["mapsToBan"]], maps_played()) == (
        offered,
        [],
    )
    Api(second).post(address, {"map": "highlands"})
    do_event_work()
    assert maps_played() == ["fortress"]
    assert Api(first).post(address, {"map": None}).json()["error"]["code"] == "no_ban_open"


def test_an_agent_bans_by_its_settings_silence_bans_none_and_games_take_the_rest(monkeypatch):
    clock = Clock(monkeypatch)
    (person,), agent = people(1), register_agent("Picky", {}).agent.player
    change_agent(agent.pk, {"mapBans": ["open", "fortress"]})
    maps = ["open", "highlands", "fortress"]
    event = Event([person, agent], best_of=3, maps=maps, **BANS).next_round()
    clock.wait(seconds=29)
    assert not maps_played()
    clock.wait(seconds=1)
    for loser in (person, agent):
        resign(loser, event.game_of(loser).id)
        do_event_work()
    assert maps_played() == ["highlands", "fortress", "highlands"]


def test_a_pause_stops_the_clock_of_a_ban(monkeypatch, staff):
    clock = Clock(monkeypatch)
    players = people(2)
    event = Event(players, staff, **BANS).next_round()
    controls.pause(event.id, staff, "Lunch")
    clock.wait(hours=1)
    controls.resume(event.id, staff)
    clock.wait(seconds=29)
    ban_map(event.id, players[0], "open")
    clock.wait(seconds=1)
    assert maps_played() == ["highlands"]


@pytest.mark.parametrize(
    "plan", [{"map_bans": True}, BANS | {"maps": ["open", "fortress", "open"]}]
)
def test_bans_need_three_maps(plan):
    with pytest.raises(Refusal, match="at least 3"):
        Event(**plan)


def test_an_announcement_reaches_people_as_text_and_no_agent(alice, bob, client):
    event, agent = Hosted(alice), register_agent("Reader", {}).agent.player
    for player in (bob, agent):
        join(event.id, player, entry_code=event.code)
    words = {"text": "Lunch at <b>noon</b>"}
    assert Api(bob).post(f"/tournaments/{event.id}/announcements", words).status_code == 403
    event.act("announcements", words)
    (said,) = event.act("announcements", words).json()["announcements"]
    client.force_login(bob)
    for address, times in [("/leaderboards", 1), (f"/tournaments/{event.id}", 2)]:
        assert client.get(address, follow=True).text.count("Lunch at &lt;b&gt;noon") == times
    assert news_for(agent)[0]["announcement"] is None
    assert not agent.notices.exists()
    assert "Lunch" not in Api(agent).get(f"/tournaments/{event.id}").text
    event.host.delete(f"/tournaments/{event.id}/announcements/{said['announcementId']}")
    assert news_for(bob)[0]["announcement"] is None


def test_an_announcement_leaves_the_bar_when_its_event_ends(staff):
    players = people(2)
    event = Event(players, staff)
    announcements.announce(event.id, staff, "Two minutes left")
    event.finish(players)
    assert news_for(players[0])[0]["announcement"] is None
    announcements.announce(event.id, staff, "Well played")
    assert news_for(players[0])[0]["announcement"]["text"] == "Well played"


def test_announcements_have_limits(staff, monkeypatch):
    monkeypatch.setattr(announcements, "MOST_IN_AN_EVENT", 1)
    event = Event([], staff)
    announcements.announce(event.id, staff, "x" * 280)
    for text, fault in [
        (" ", "1 to 280"),
        ("x" * 281, "1 to 280"),
        ("\0", "plain"),
        ("y", "holds"),
    ]:
        with pytest.raises(Refusal, match=fault):
            announcements.announce(event.id, staff, text)


def test_a_beaten_semi_finalist_is_told_of_the_match_for_third():
    event = Event(people(4), format="knockout").next_round()
    losers = [each.b.player for each in event.pairings()]
    for loser in losers:
        event.lose(loser)
    assert news_for(losers[0])[0]["message"] == "Semi-finals: you lost. Next: the match for third,"
    event.next_round()
    assert news_for(losers[0])[0]["message"] == "Match for third: your game is on."


def test_sitting_out_a_round_robin_is_not_called_a_win():
    event = Event(people(3), format="round_robin").next_round()
    assert "it is your turn to sit out" in news_for(event.pairings()[-1].a.player)[0]["message"]


def test_an_arena_tells_each_of_their_latest_match():
    players = people(2)
    event = Event(players, format="arena", minutes=10).next_round()
    first, second = players_in(event.pairings()[0])
    Api(second).post("/tournaments/pause", {})
    resign(second, event.game_of(second).id)
    do_event_work()
    assert news_for(first)[0]["message"].startswith("Last match: you won. You play as soon as")
    assert news_for(second)[0]["message"].startswith("You are paused")
