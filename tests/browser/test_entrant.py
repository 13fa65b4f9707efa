"""An entrant is taken to each game by whatever page they were left on."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import serious_accessibility_faults
from tests.support.server import wait_until

pytestmark = pytest.mark.browser

STAGE = """
import json
from django.db import transaction
from django.utils import timezone
from accounts.models import Player
from tournaments.entering.imports import enter_free_of_charge
from tournaments.planning.plans import create_tournament
with transaction.atomic():  # The sweep must not start it before anybody is in.
    event = create_tournament(
        None, name="Club Night", game_name="ultimate", best_of=1, playoff_size=0, rounds_wanted=2,
        break_seconds=2, turn_seconds=600, starts_at=timezone.now(), audience="people",
    )
    enter_free_of_charge(event.pk, list(Player.objects.filter(pk__in={players})), None)
print(json.dumps(event.pk))
"""


def stage_event(server, players):
    ids = [player.get("/me").json()["playerId"] for player in players]
    printed = server.manage("shell", "-v0", "-c", STAGE.format(players=ids))
    return json.loads(printed.splitlines()[-1])


def game_of(player, other_than=None):
    def found():
        (news,) = player.get("/me/inbox").json()["tournaments"]
        return news["game"] and news["game"]["gameId"] != other_than and news["game"]["gameId"]

    return wait_until(found)


def test_somebody_who_never_leaves_the_page_they_are_put_on_plays_both_rounds(visit, server):
    alice, bob = server.sign_up("Alice"), server.sign_up("Bob")
    page = visit("/rules", alice, phone=True)
    stage_event(server, [alice, bob])
    bar = page.get_by_role("complementary", name="Your events")

    first = game_of(bob)
    expect(page).to_have_url(re.compile(f"/games/{first}$"))
    expect(bar).to_contain_text("Round 1 of 2: your game is on.")
    bob.post(f"/games/{first}/resign", json={})

    second = game_of(bob, other_than=first)
    expect(page).to_have_url(re.compile(f"/games/{second}$"))
    expect(bar).to_contain_text("Round 2 of 2: your game is on.")
    bob.post(f"/games/{second}/resign", json={})
    expect(bar).to_contain_text("It has finished. Your place: 1.")
    assert serious_accessibility_faults(page) == []
    bar.get_by_role("button", name="Dismiss").click()
    expect(bar).to_be_hidden()


def test_a_match_that_staff_stop_says_that_it_starts_again_and_then_opens(visit, server):
    alice, bob = server.sign_up("Alice"), server.sign_up("Bob")
    page = visit("/rules", alice, phone=True)
    stage_event(server, [alice, bob])
    first = game_of(bob)
    expect(page).to_have_url(re.compile(f"/games/{first}$"))
    stop = f"from matches.play.moves import abort_as_staff; abort_as_staff({first!r})"
    server.manage("shell", "-v0", "-c", stop)

    expect(page).to_have_url(re.compile(f"/games/{game_of(bob, other_than=first)}$"))
    page.goto(f"/games/{first}")
    expect(page.get_by_text("This game doesn't count in the event.")).to_be_visible()
    expect(page.get_by_text("counts as a draw")).to_be_hidden()


def test_a_game_opens_in_one_tab_and_never_over_another_game_or_a_half_typed_form(visit, server):
    alice, bob = server.sign_up("Alice"), server.sign_up("Bob")
    practice = alice.post("/sandbox/create", json={}).json()["gameId"]
    playing = visit(f"/games/{practice}", alice)

    def new_tab(path):
        tab = playing.context.new_page()
        tab.goto(path)
        return tab

    def polls_twice(tab):
        """By the second request, the tab has acted on the answer to the first."""
        for _poll in range(2):
            tab.wait_for_event("request", lambda request: request.url.endswith("/me/inbox"))

    typing = new_tab("/accounts/password/change/")
    typing.locator("input[type=password]").first.fill("half")
    stage_event(server, [alice, bob])
    address = f"/games/{game_of(bob)}"
    for busy in (playing, typing):
        expect(busy.get_by_role("link", name="Go to your game")).to_have_attribute("href", address)

    idle = [new_tab("/rules"), new_tab("/watch")]
    wait_until(lambda: playing.evaluate("true") and any(tab.url.endswith(address) for tab in idle))
    polls_twice(next(tab for tab in idle if not tab.url.endswith(address)))
    tabs = playing.context.pages
    assert [tab in idle for tab in tabs if tab.url.endswith(address)] == [True]
