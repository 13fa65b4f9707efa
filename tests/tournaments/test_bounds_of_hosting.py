"""What a code, a host and a former entrant may not do."""

import pytest
from django.test import Client

from common.errors import Refusal
from tests.support.api import Api, refusal
from tests.support.events import Event, do_event_work
from tests.support.hosting import Hosted
from tests.tournaments.test_hosting import browser_of, started
from tournaments.news.entrants import news_for
from tournaments.planning.plans import change_plan

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("how", ["removed", "left"])
def test_whoever_has_no_place_before_the_start_stops_seeing_a_private_event(alice, how):
    event = Hosted(alice, visibility="private", format="arena", minutes=30)
    ann, ben, intruder = (event.guest(name) for name in ("Ann", "Ben", "Eve"))
    if how == "removed":
        event.act(f"entrants/{intruder.pk}/remove", {"reason": "Not in this class"})
    else:
        assert intruder.api.post("/tournaments/leave", {}).json()["joined"] is False
    game = event.next_round().game_of(ann)
    for path in (f"/tournaments/{event.id}", f"/games/{game.id}/state"):
        assert (intruder.api.get(path).status_code, ben.api.get(path).status_code) == (404, 200)
    assert intruder.api.get(f"/games?player={intruder.pk}").status_code == 200
    event.act(f"entrants/{intruder.pk}/let-back")
    assert intruder.api.get(f"/tournaments/{event.id}").json()["joined"]


def test_leaving_a_private_event_on_its_page_leads_somewhere(alice):
    event, phone = Hosted(alice, visibility="private"), Client()
    phone.post("/join", {"code": event.code, "nickname": "Ann"})
    leave = {"leave": event.row.entries.get().player_id}
    page = phone.post(f"/tournaments/{event.id}/entry", leave, follow=True)
    assert (page.status_code, "Ann has left" in page.text) == (200, True)
    assert event.id not in phone.get("/join").text
    assert phone.post("/join", {"code": event.code}, follow=True).status_code == 200


@pytest.mark.parametrize("has_started", [False, True])
def test_a_host_cannot_pull_back_an_account_that_chose_to_leave(alice, bob, has_started):
    event = Hosted(alice)
    for nickname in ("Ann", "Ben", "Cat"):
        event.guest(nickname)
    event.knock(None, Api(bob))
    if has_started:
        event.next_round()
    Api(bob).post("/tournaments/leave", {"tournament": event.id})
    assert refusal(event.act(f"entrants/{bob.pk}/let-back")) == (409, "left_by_choice")
    assert event.knock(None, Api(bob)).json()["joined"]


@pytest.mark.parametrize("stakes", [{"prizes": [50]}, {"rated": True}])
def test_stakes_cannot_be_added_once_guests_are_in(staff, stakes):
    """Whoever runs it can take a guest's place, by the code that lets them back in."""
    event = Event([], staff, rated=False, entry_code="CLUB")
    Api().post("/tournaments/join", {"entryCode": "CLUB", "nickname": "Ann"})
    with pytest.raises(Refusal, match="Guests have entered"):
        change_plan(event.id, staff, stakes)


def test_not_even_staff_put_stakes_in_a_hosts_hands(alice, staff):
    with pytest.raises(Refusal, match="free and unrated"):
        change_plan(Hosted(alice).id, staff, {"prizes": [50]})


def test_the_code_of_a_private_event_with_a_fee_opens_its_page(staff, bob):
    Event([], staff, rated=False, entry_code="CLUB", visibility="private", fee=5)
    assert "needs an account" in Client().get("/join/CLUB").text
    page = browser_of(bob).get("/join/CLUB", follow=True)
    assert (page.status_code, "5 credits" in page.text) == (200, True)


def test_finishing_in_a_pause_drops_the_pauses_reason(alice):
    event, pupils = started(alice)
    event.finish_round(pupils).act("pause", {"reason": "Back in five minutes"})
    finished = event.act("finish").json()
    do_event_work()
    assert (finished["status"], finished["note"]) == ("finished", "")


def test_announcements_do_not_follow_somebody_who_has_left(alice):
    event, (gone, staying, *_others) = started(alice)
    gone.api.post("/tournaments/leave", {})
    event.act("announcements", {"text": "Come back"})
    assert [bool(news_for(each)[0]["announcement"]) for each in (gone, staying)] == [False, True]
