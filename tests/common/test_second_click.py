"""A form sent twice is acted on once, and a second act that is meant still happens."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core import mail
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from django.db.models import F

from accounts.models import Agent, Player
from common.models import Submission
from common.tasks import clear_submissions
from common.web.forms import repeats
from common.web.forms.submissions import SentForm
from gateway import agents
from matches.models import Challenge, Game
from tests.support.cast import PASSWORD, register
from tests.support.events import Event
from tests.support.forms import Form, browser
from tests.support.races import race
from tournaments.models import Tournament

DANA = {"username": "Dana", "email": "dana@example.com", "password1": PASSWORD, "agrees": "on"}
ADD_EVENT = "/admin/tournaments/tournament/add/"


def key_on(response):
    return re.search(r"glk_\w+", response.text)[0]


def time_passes(**span):
    Submission.objects.update(at=F("at") - timedelta(**span))


def signed_in_as(client):
    return Player.objects.get(pk=client.session["_auth_user_id"]).name


@pytest.fixture
def rotation(alice):
    """The form that replaces the key of an agent of Alice's."""
    form = Form(browser(alice), f"/agents/{register('December', alice).pk}", "action=rotate-key")
    form.values["action"] = "rotate-key"
    return form


@pytest.mark.parametrize("first_reply_arrived", [False, True])
def test_signing_up_twice_signs_in_once(db, first_reply_arrived):
    form = Form(browser(), "/accounts/signup/", "password1")
    first = (form.send if first_reply_arrived else form.send_unheard)(**DANA)
    second = form.send(**DANA)
    assert (second.status_code, second["Location"]) == (302, first["Location"])
    assert (signed_in_as(form.client), Session.objects.count()) == ("Dana", 1)
    assert second.cookies.output() == first.cookies.output()


def test_registering_twice_makes_one_agent_and_shows_its_key(db, api):
    first, second = Form(browser(), "/agents", "name").double_click(name="December")
    assert agents.claim_url(Agent.objects.get()) in second.text
    assert api(key=key_on(second)).get("/agents/me").status_code == 200
    assert dict(second.headers) == dict(first.headers)


def test_saving_a_new_event_twice_makes_one_whichever_save_is_pressed(staff):
    form = Form(browser(staff), ADD_EVENT, "fee")
    form.send_unheard(name="Cup", fee=10, _save="Save")
    assert form.send(name="Cup", fee=10, _continue="Save and continue").status_code == 302
    assert Tournament.objects.count() == 1


def test_a_guests_double_click_makes_one_guest_and_one_game(db):
    form = Form(browser(), "/", "/play")
    _first, second = form.double_click()
    assert second["Location"] == Game.objects.get().get_absolute_url()
    assert Player.objects.filter(kind="guest").count() == 1


def test_an_agents_challenge_and_test_game_are_made_once(alice):
    page = f"/agents/{register('December', alice).pk}"
    Form(browser(alice), page, "action=challenge").double_click(action="challenge")
    Form(browser(alice), page, "action=test").double_click(action="test")
    assert (Challenge.objects.count(), Game.objects.count()) == (1, 1)


def test_a_password_reset_sends_one_mail(alice):
    Form(browser(), "/accounts/password/reset/", "email").double_click(email=alice.email)
    assert len(mail.outbox) == 1


def test_changing_a_password_twice_keeps_the_session(alice):
    form = Form(browser(alice), "/accounts/password/change/", "oldpassword")
    new = {"password1": "another-long-phrase", "password2": "another-long-phrase"}
    first, second = form.double_click(oldpassword=PASSWORD, **new)
    assert (second["Location"], signed_in_as(form.client)) == (first["Location"], "Alice")


def test_deleting_an_agent_twice_ends_on_no_error(alice):
    page = f"/agents/{register('December', alice).pk}"
    first, second = Form(browser(alice), page, f"{page}/delete").double_click()
    assert (second.status_code, second["Location"]) == (302, first["Location"])


def test_a_reload_shows_the_same_key_even_after_a_form_in_another_tab(rotation, api):
    key = key_on(rotation.send())
    time_passes(minutes=5)
    Form(rotation.client, "/wallet", "/wallet/daily").send()
    assert key_on(rotation.send()) == key
    assert api(key=key).get("/agents/me").status_code == 200


@pytest.mark.parametrize("cleared", [False, True])
def test_a_late_reload_neither_shows_the_key_nor_replaces_it(rotation, api, cleared):
    key = key_on(rotation.send())
    time_passes(days=30)
    if cleared:
        clear_submissions()
        assert bytes(Submission.objects.get().reply) == b""
    again = rotation.send()
    assert (again.status_code, key in again.text) == (409, False)
    assert "Sign out" in again.text
    assert api(key=key).get("/agents/me").status_code == 200


def test_a_key_is_shown_again_only_in_the_session_that_asked(rotation, bob):
    key, hers = key_on(rotation.send()), rotation.client
    for other in (browser(), browser(bob)):
        other.cookies["csrftoken"] = hers.cookies["csrftoken"].value
        rotation.client = other
        assert rotation.send().status_code == 409
    rotation.client = hers
    assert key_on(rotation.send()) == key
    Session.objects.all().delete()
    assert rotation.send().status_code == 409


def test_the_database_holds_neither_the_key_nor_the_way_to_it(rotation):
    key = key_on(rotation.send())
    row = Submission.objects.get()
    stored = row.digest + bytes(row.reply).decode()
    assert key not in stored
    assert rotation.values["csrfmiddlewaretoken"][0] not in stored


def test_a_fresh_page_rotates_again(rotation):
    first = key_on(rotation.send())
    again = Form(rotation.client, rotation.action, "action=rotate-key")
    assert key_on(again.send(action="rotate-key")) != first


def test_going_back_and_sending_other_values_or_the_first_ones_again_works(alice):
    agent = register("December", alice)
    form = Form(browser(alice), f"/agents/{agent.pk}", "dailyLimit")
    for limit in (5, 9, 5):
        form.send(action="limit", dailyLimit=limit)
        assert Agent.objects.get().daily_limit == limit


def test_going_back_for_another_game_on_the_same_terms_starts_one(alice):
    form = Form(browser(alice), "/play", "/play")
    form.send()
    time_passes(seconds=6)
    form.double_click()
    assert Game.objects.count() == 2


def test_a_reply_that_never_arrived_is_given_minutes_later(alice):
    form = Form(browser(alice), "/play", "/play")
    form.send_unheard()
    time_passes(minutes=5)
    assert form.send()["Location"] == Game.objects.get().get_absolute_url()


@pytest.mark.parametrize(
    ("page", "field", "typed"),
    [("/accounts/signup/", "password1", DANA), ("/agents", "name", {"name": "Dana"})],
)
def test_a_form_that_failed_is_judged_afresh(db, page, field, typed):
    holder = register("Dana")
    form = Form(browser(), page, field)
    form.send(**typed)
    assert Player.objects.filter(username="Dana").get() == holder
    holder.username = "Other"
    holder.save()
    form.send(**typed)
    assert Player.objects.filter(username="Dana").exists()


def test_another_file_under_the_same_name_is_another_form(staff, alice, bob):
    form = Form(browser(staff), f"/admin/tournaments/tournament/{Event().id}/import/", "file")
    form.send_unheard(file=SimpleUploadedFile("list.csv", b"name\nAlice\n"))
    assert "Bob" in form.send(file=SimpleUploadedFile("list.csv", b"name\nBob\n")).text


def test_a_forged_form_leaves_nothing_behind(db):
    assert browser().post("/play", {"csrfmiddlewaretoken": "x" * 64}).status_code == 403
    assert not Submission.objects.exists()


def test_old_submissions_are_cleared(rotation):
    rotation.send()
    Form(rotation.client, "/wallet", "/wallet/daily").send()
    for span, left in [({"minutes": 9}, 2), ({"minutes": 2}, 1), ({"days": 365}, 0)]:
        time_passes(**span)
        clear_submissions()
        assert Submission.objects.count() == left


def test_a_form_whose_process_died_can_be_sent_again(alice, monkeypatch):
    def fail(*_args, **_options):
        raise OperationalError

    form = Form(browser(alice), "/play", "/play")
    monkeypatch.setattr(repeats, "WAIT_SECONDS", 0)
    with monkeypatch.context() as patch:
        patch.setattr(SentForm, "keep", fail)
        assert form.send_unheard().status_code == 302
    waiting = form.send()
    assert (waiting.status_code, "Content-Security-Policy" in waiting) == (503, True)
    time_passes(minutes=3)
    assert form.send().status_code == 302


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_clicks_at_the_same_instant_are_one_act(staff, monkeypatch):
    monkeypatch.setattr(repeats, "WAIT_SECONDS", 60)
    sign_up = Form(browser(), "/accounts/signup/", "password1")
    replies = race(*[lambda: sign_up.send_unheard(**DANA)] * 4)
    assert [reply.status_code for reply in replies] == [302] * 4
    assert len({reply.cookies["sessionid"].value for reply in replies}) == 1

    agent = Form(browser(), "/agents", "name")
    assert len(set(map(key_on, race(*[lambda: agent.send_unheard(name="December")] * 4)))) == 1

    event = Form(browser(staff), ADD_EVENT, "fee")
    race(*[lambda: event.send_unheard(name="Cup", fee=10)] * 4)
    assert Tournament.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_slow_form_holds_few_threads_and_a_reload_gets_its_reply(rotation, monkeypatch):
    began, may_end, rotate = threading.Event(), threading.Event(), agents.rotate_key

    def slowly(agent):
        began.set()
        may_end.wait(60)
        return rotate(agent)

    def click():
        try:
            return rotation.send_unheard()
        finally:
            connection.close()

    monkeypatch.setattr(agents, "rotate_key", slowly)
    with ThreadPoolExecutor(2 + repeats.MOST_WAITING) as threads:
        try:
            clicks = [threads.submit(click)]
            assert began.wait(60)
            monkeypatch.setattr(repeats, "WAIT_SECONDS", 0.1)
            assert "still working on it" in rotation.send().text
            monkeypatch.setattr(repeats, "WAIT_SECONDS", 60)
            clicks += [threads.submit(click) for _ in range(repeats.MOST_WAITING + 1)]
            turned_away = next(as_completed(clicks))
        finally:
            may_end.set()
    assert turned_away.result().status_code == 503
    keys = {key_on(each.result()) for each in clicks if each is not turned_away}
    assert keys == {key_on(rotation.send())}
