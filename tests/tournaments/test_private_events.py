from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.guests import clear_lost_guests
from accounts.models import Agent, Player
from common.errors import Refusal
from gateway.agents import claim_agent
from matches.play.snapshots import read_snapshot
from matches.play.turn_forms import TurnForm
from matches.streams.reader import Reader
from portal.account.merge import merge_accounts
from tests.support.api import Api, refusal, session_token
from tests.support.cast import register
from tests.support.events import Event, people
from tests.support.hosting import Hosted
from tournaments.access import may_see
from tournaments.planning.plans import change_plan
from tournaments.viewing.links import change_link, let_watch, link_of, open_link

PRIVATE = {"visibility": "private", "rated": False, "entry_code": "CLASS"}


@pytest.fixture
def pupils(db):
    return people(2)


@pytest.fixture
def event(alice, pupils):
    return Event(pupils, alice, **PRIVATE).next_round()


def link_path(event, host):
    return urlsplit(link_of(event.row, host).url).path


def test_a_viewing_link_shows_everything_until_it_is_changed(client, event, alice, pupils):
    home, game = event.row.get_absolute_url(), event.game_of(pupils[0]).path
    paths = [home, f"{home}/screen", f"{home}/broadcast", game, f"{game}/picture.svg"]
    paths += [f"/api/v1{home}", f"/api/v1{game}/state"]
    old = link_path(event, alice)
    assert {client.get(path).status_code for path in [*paths, f"{old}x"]} == {404}
    assert not Player.objects.filter(kind="guest").exists()
    assert client.get(old).url == home
    replies = [client.get(path) for path in paths]
    assert {reply.status_code for reply in replies} == {200}
    assert not any(b"CLASS" in reply.content for reply in replies)
    assert game.encode() in replies[0].content
    change_link(event.id, alice)
    assert {client.get(path).status_code for path in [*paths, old]} == {404}
    assert client.get(link_path(event, alice)).url == home


def test_the_link_works_for_the_api(event, alice, bob, pupils):
    path, viewer = f"/tournaments/{event.id}", Api(bob)
    key = Api(alice).get(f"{path}/viewing-link").json()["key"]
    assert refusal(viewer.post(f"{path}/watch", {"key": "wrong"})) == (404, "not_found")
    for _twice in range(2):
        assert viewer.post(f"{path}/watch", {"key": key}).json()["id"] == event.id
    assert viewer.get(path).json()["rounds"][0][0]["games"] == [event.game_of(pupils[0]).id]
    assert refusal(viewer.post(f"{path}/viewing-link")) == (403, "not_yours")
    assert Api(alice).post(f"{path}/viewing-link").json()["key"] != key
    assert viewer.get(path).status_code == 404


def test_a_viewer_keeps_their_view_in_a_merge(event, alice, bob, charlie):
    open_link(event.id, link_of(event.row, alice).key, lambda: charlie)
    merge_accounts(charlie, bob)
    assert may_see(bob, event.row)


def test_a_guest_who_only_watched_is_cleared(client, event, alice):
    client.get(link_path(event, alice))
    Session.objects.all().delete()
    guests = Player.objects.filter(kind="guest")
    assert guests.update(date_joined=timezone.now() - timedelta(days=400)) == 1
    clear_lost_guests()
    assert not guests.exists()


def test_its_guests_are_known_only_inside_it(client, event, alice, bob, pupils):
    Player.objects.filter(pk=pupils[0].pk).update(kind="guest", made_for_event=event.id)
    challenge = Api(bob).post("/challenges", {"opponents": [pupils[0].pk]})
    assert refusal(challenge) == (404, "not_found")
    client.force_login(pupils[1])
    assert client.get(f"/players/{pupils[0].username}").status_code == 200


def test_only_the_right_code_shows_an_outsider_that_it_exists(alice, bob):
    event = Event([], alice, **PRIVATE)

    def join(event_id, code):
        return Api(bob).post("/tournaments/join", {"tournament": event_id, "entryCode": code})

    assert join(event.id, "WRONG").content == join("none", "WRONG").content
    assert join(event.id, "CLASS").json()["joined"]


def test_it_is_unrated_and_stays_private_once_somebody_is_in(event, alice):
    with pytest.raises(Refusal, match="never rated"):
        Event([], alice, visibility="private", rated=True)
    with pytest.raises(Refusal, match="fixed"):
        change_plan(event.id, alice, {"visibility": "public"})


def test_it_takes_no_agent_unasked_and_its_repeat_is_private(alice, pupils):
    agent = register("Eager")
    Agent.objects.update(last_reachable_at=timezone.now())
    event = Event(pupils, alice, **PRIVATE, repeats="daily")
    change_plan(event.id, alice, {"entry_code": ""})
    event.next_round()
    assert not agent.entries.exists()
    assert event.row.repeat.is_private


def test_no_shared_cache_may_keep_its_preview(client, event, alice, monkeypatch):
    monkeypatch.setattr("watch.studio.drawn", lambda *_job: b"picture")
    client.force_login(alice)
    reply = client.get(f"/tournaments/{event.id}/preview.png")
    assert reply["Cache-Control"] == "max-age=60, private"


def test_an_agent_made_by_its_code_takes_no_name_on_the_site_until_it_is_claimed(alice, bob):
    event = Hosted(alice, visibility="private")
    made = Api().post("/agents/register", {"name": "Quiet", "entryCode": event.code}).json()
    assert [row["name"] for row in event.read()["standings"]] == [made["name"]] == ["Quiet"]
    assert Api().post("/agents/register", {"name": "Quiet"}).status_code == 201
    agent = event.row.entries.get().player
    assert Api(bob).get(f"/agents/{agent.pk}").status_code == 404
    claim_agent(bob, agent.pk, made["claimUrl"].rpartition("/")[2])
    assert Api().get(f"/agents/{agent.pk}").json()["name"] == "Quiet2"


def test_a_stream_stops_for_whoever_is_shut_out(event, alice, bob, pupils):
    open_link(event.id, link_of(event.row, alice).key, lambda: bob)
    headers = [(b"x-session-token", session_token(bob).encode())]
    reader = Reader({"caller": "test", "headers": headers}, bob, TurnForm(), None)
    snapshot = read_snapshot(event.game_of(pupils[0]).id)
    assert reader._is_still_admitted(snapshot)
    change_link(event.id, alice)
    with pytest.raises(Refusal, match="no such game"):
        reader._is_still_admitted(snapshot)


def test_a_code_for_coming_back_opens_no_other_event_that_the_guest_watched(alice, bob):
    own, other = (Hosted(host, visibility="private") for host in (alice, bob))
    pupil = own.guest("Otter")
    let_watch(other.row, pupil)
    assert pupil.api.get(f"/tournaments/{other.id}").status_code == 200
    code = own.act(f"entrants/{pupil.pk}/let-back").json()["code"]
    holder = Api(token=own.knock("", code=code).json()["sessionToken"])
    assert holder.get(f"/tournaments/{own.id}").status_code == 200
    assert holder.get(f"/tournaments/{other.id}").status_code == 404
