"""One whole class: the host on a laptop, and pupils on phones."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import serious_accessibility_faults

pytestmark = pytest.mark.browser

IN_A_GAME = re.compile("/games/")


def check_page(page):
    assert not serious_accessibility_faults(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def game_path(page):
    return f"/api/v1/games/{page.url.rpartition('/')[2]}"


def send(page, act, body):
    headers = {"X-CSRFToken": page.locator("meta[name=csrf-token]").get_attribute("content")}
    assert page.request.post(f"{game_path(page)}/{act}", headers=headers, data=body).ok


def play_turn(page):
    """Nothing, if it is the other's."""
    while (turn := page.request.get(f"{game_path(page)}/state").json()).get("validMoves"):
        send(page, "move", turn["validMoves"][0] | {"nonce": turn["nonce"]})


def test_a_class_is_run_from_the_form_to_the_podium_and_a_lost_pupil_is_let_back(visit, server):
    host = visit("/tournaments/new", server.sign_up("Teacher"))
    host.on("dialog", lambda dialog: dialog.accept())
    host.get_by_label("Name", exact=True).fill("Year 8")
    host.get_by_label("Minutes you have").fill("2")
    expect(host.locator("#fit")).to_contain_text("Allow more time")
    host.get_by_label("Minutes you have").fill("90")
    expect(host.locator("#fit")).to_contain_text("6 games each")
    check_page(host)
    press(host, "Make the event")
    code = host.locator(".host-code").inner_text()

    ann = visit(f"/join/{code}", phone=True)
    ann.get_by_label("Nickname").fill("Ann")
    press(ann, "Join")
    expect(ann.get_by_text("Waiting for the host")).to_be_visible()
    ben = visit("/join", phone=True)
    ben.get_by_label("Code").fill(code.lower())
    ben.get_by_label("Nickname").fill("ann")
    press(ben, "Join")
    expect(ben.get_by_text("Somebody here is called that")).to_be_visible()
    check_page(ben)
    ben.get_by_label("Nickname").fill("Ben")
    press(ben, "Join")

    expect(host.get_by_text("2 players are in")).to_be_visible()
    check_page(host)
    press(host, "Start")
    for pupil in (ann, ben):
        expect(pupil).to_have_url(IN_A_GAME)
    for pupil in (ann, ben):
        play_turn(pupil)
    game = ben.url
    ben.close()

    host.get_by_role("link", name="Ben", exact=True).click()
    press(host, "Let back in")
    check_page(host)
    ben = visit("/join", phone=True)
    ben.get_by_label("Code").fill(host.locator(".host-code").inner_text())
    press(ben, "Join")
    expect(ben).to_have_url(game)

    host.get_by_role("link", name="Host’s page").click()
    press(host, "Finish after this round")
    expect(host.get_by_text("This round is the last.")).to_be_visible()
    send(ben, "resign", {})
    host.get_by_role("link", name="Correct").click()
    check_page(host)
    host.go_back()
    host.get_by_role("link", name="See the results").click()
    expect(host.locator(".champion")).to_contain_text("Ann")
    expect(ann.get_by_text("Your place: 1.")).to_be_visible()
