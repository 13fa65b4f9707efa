"""Invitations and open tables, on the lobby and on a challenge's page."""

from datetime import timedelta

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from matches import tasks
from matches.models import Challenge
from matches.pages.challenge_rows import TABLES_SHOWN
from matches.setup.challenges import accept_challenge, issue_challenge
from matches.setup.named_clocks import NAMED_CLOCKS
from matches.setup.terms import Entrant, Proposal
from tests.support.cast import register
from tests.support.clock import Clock
from tests.support.pages import browsing_as
from tests.support.rated import beat


def table_of(host, players=2, **terms):
    return issue_challenge(Entrant(host), [], Proposal("ultimate", players, **terms), listed=True)


@pytest.mark.parametrize(
    ("fields", "clock", "waits", "advice"),
    [
        ({}, "steady", True, "wait up to an hour for you"),
        ({"now_clock": "quick", "listed": "on"}, "quick", True, "listed only while you are here"),
        ({"pace": "days", "now_clock": "quick"}, "daily", False, "You can close this page"),
    ],
)
def test_an_invitation_is_for_now_or_over_days(alice, fields, clock, waits, advice):
    page = browsing_as(alice).post("/play", {"mode": "friend", **fields}, follow=True)
    sent = Challenge.objects.get()
    assert (sent.time_control, sent.wait_for_all) == (NAMED_CLOCKS[clock].control, waits)
    assert sent.is_listed == ("listed" in fields)
    assertContains(page, advice)
    assertContains(page, f"A QR code for http://testserver{sent.get_absolute_url()}")


@pytest.mark.parametrize(("players", "waits"), [(2, False), (3, True)])
def test_an_agent_is_made_to_wait_only_if_a_person_may_join(alice, players, waits):
    fields = {"mode": "friend", "players": players, "name_2": register("Robot").username}
    browsing_as(alice).post("/play", {"game": "ultimate", **fields})
    assert Challenge.objects.get().wait_for_all == waits


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [({"private": "on"}, "Untick one of the two"), ({"name_2": "Bob"}, "needs a free seat")],
)
def test_a_table_that_cannot_be_listed_is_a_form_error(alice, bob, fields, sentence):
    page = browsing_as(alice).post("/play", {"mode": "friend", "listed": "on", **fields})
    assertContains(page, sentence, status_code=400)
    assertNotContains(page, "listed: ", status_code=400)


def test_the_lobby_lists_other_peoples_tables_with_their_terms(alice, bob, client):
    beat(alice, bob)
    table = table_of(alice, 3, rated=True, turn_seconds=24 * 3600)
    accept_challenge(bob, table.pk, {})
    for path in ("/play", "/play/tables"):
        page = client.get(path)
        for words in ("1520", "1 day a turn · Rated · 2 of 3 seats taken", "Over days"):
            assertContains(page, words)
    for seated, label in ((alice, "Your open table"), (bob, "Accepted")):
        page = browsing_as(seated).get("/play")
        assert page.context["tables"].rows == []
        assertContains(page, label)

    page = client.get(table.get_absolute_url())
    assertContains(page, "you need an account")
    assertNotContains(page, 'value="accept"')


def test_tables_are_paged(alice, client):
    tables = [table_of(alice) for _ in range(TABLES_SHOWN + 1)]
    first = client.get("/play").context["tables"]
    second = client.get("/play", {"tables": first.next}).context["tables"]
    assert [row.challenge for row in first.rows + second.rows] == tables[::-1]


def test_the_page_says_who_has_walked_away(alice, bob, charlie, monkeypatch):
    clock, url, joiner = Clock(monkeypatch), table_of(alice, 3).get_absolute_url(), browsing_as(bob)
    seat_url = joiner.post(url, {"answer": "accept"}).url
    assertContains(joiner.get(seat_url), "Keep this page open to keep your seat")

    clock.now += timedelta(seconds=80)
    tasks.tidy()
    page = joiner.get(seat_url)
    assertContains(page, "You no longer have a seat here")
    assertContains(page, "has left this table")

    assertNotContains(browsing_as(charlie).get(seat_url), "You no longer have a seat here")
    assertNotContains(browsing_as(alice).get(url), "has left this table")
    assertNotContains(joiner.get(url), "has left this table")
