"""On a phone, an entrant checks in, reads the host, bans a map and sees the round's clock."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import serious_accessibility_faults

pytestmark = pytest.mark.browser

RUN_OUT = """
from django.utils import timezone
from tournaments.models import Tournament
Tournament.objects.filter(pk={event}).update(round_ends_at=timezone.now(), due_at=timezone.now())
"""


def test_from_check_in_to_a_game_that_the_score_decides(visit, server):
    host, alice, bob = (server.sign_up(name) for name in ("Teacher", "Pupil", "Classmate"))
    plan = {"name": "Year 8", "game": "tactics", "format": "knockout", "minutes": 20}
    made = host.post("/tournaments", json=plan | {"checkIn": True, "mapBans": True}).json()
    event = f"/tournaments/{made['id']}"
    for pupil in (alice, bob):
        pupil.post("/tournaments/join", json={"entryCode": made["entryCode"]})
    page, desk = visit(event, alice, phone=True), visit(f"{event}/host", host)
    bar = page.get_by_role("complementary", name="Your events")

    desk.get_by_label("Players see it on every page").fill("Phones on <silent>, please")
    desk.get_by_role("button", name="Announce").click()
    expect(bar).to_contain_text("Phones on <silent>, please", timeout=15_000)
    bar.get_by_role("button", name="Check in").click()
    expect(bar).to_contain_text("You have checked in.")
    expect(desk.get_by_role("heading", name="1 has checked in")).to_be_visible()
    asked = []
    desk.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    desk.get_by_role("button", name="Start", exact=True).click()
    assert asked == ["1 player has not checked in, and will be left out. Start anyway?"]
    desk.get_by_role("button", name="Classmate").click()
    expect(desk.get_by_role("heading", name="2 have checked in")).to_be_visible()
    desk.get_by_role("button", name="Start", exact=True).click()

    expect(bar).to_contain_text("you may ban a map", timeout=15_000)
    bar.get_by_role("button", name="Ban Open").click()
    bob.post(f"{event}/ban", json={"map": "highlands"})
    page.wait_for_url("**/games/*")
    expect(bar).to_contain_text(re.compile(r"The higher score wins in 1\d:\d\d"))
    assert not serious_accessibility_faults(page)

    game = page.url.rpartition("/")[2]
    for pupil in (alice, bob):
        turn = pupil.get(f"/games/{game}/state").json()
        move = turn["validMoves"][0] | {"nonce": turn["nonce"]}
        assert pupil.post(f"/games/{game}/move", json=move).status_code == 200
    server.manage("shell", "-v0", "-c", RUN_OUT.format(event=json.dumps(made["id"])))
    expect(page.locator("#reason")).to_contain_text("time was up, so the scores", timeout=15_000)
    expect(bar).to_contain_text("It has finished.", timeout=15_000)
