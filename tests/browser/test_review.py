import json
import re

from playwright.sync_api import expect

from engine.tactics.notation import short_move
from tests.support.browser import serious_accessibility_faults


def test_a_stranger_reviews_a_game_and_tries_a_slip_again(server, visit):
    player = server.guest()
    turn = player.post("/sandbox/create", json={"game": "tactics", "opponent": "self"}).json()
    path = f"/games/{turn['gameId']}"
    # A blade slides onto a mine, and then the other side passes up all its chances.
    actions = ("blade-1 C4", "mine C5", "blade-1 F5", "blade-1 C6", "blade-2 F4", "pass")
    for move in ({"buy": []}, {"buy": ["mine"]}, *map(short_move, actions)):
        nonce = player.get(f"{path}/state").json()["nonce"]
        player.post(f"{path}/move", json={**move, "nonce": nonce}).raise_for_status()
    player.post(f"{path}/resign").raise_for_status()

    page = visit(path, phone=True, permissions=["clipboard-read", "clipboard-write"])
    expect(page.locator("#scrubber")).to_be_visible()
    assert "/review/" not in page.evaluate("performance.getEntries().map(({name}) => name).join()")
    page.get_by_role("button", name="Review the game").click()
    expect(page.locator(".review-summary")).to_contain_text("Accuracy", timeout=90_000)
    slips = [each for each in player.get(f"{path}/review").json()["actions"] if each["label"]]
    expect(page.locator("#moves .slip:not([data-mark=luck])")).to_have_count(len(slips))
    expect(page.locator(".review-marks i")).to_have_count(len({6, *(s["number"] for s in slips)}))
    page.locator("#moves button", has=page.get_by_label("Bad luck")).click()
    expect(page.locator(".review-verdict")).to_contain_text("A hidden mine lay in the way.")
    page.locator("#scrubber").fill("7")

    number = slips[-1]["number"]
    page.get_by_role("button", name="Next slip").click()
    expect(page.locator(".review-verdict")).to_contain_text(re.compile(f"Move {number},.*Better: "))
    expect(page.locator(".review-overlay .better")).to_be_visible()
    assert serious_accessibility_faults(page) == []
    page.get_by_role("button", name="Copy this turn").click()
    expect(page.locator("#notice")).to_contain_text("Copied")
    assert json.loads(page.evaluate("navigator.clipboard.readText()"))["actionCount"] == number - 1

    page.get_by_role("button", name="Try from here").click()
    page.get_by_role("button", name="Play on").click()
    expect(page.locator("#status")).to_contain_text("Your turn")
    expect(page.get_by_role("link", name=f"A try from move {number}")).to_be_visible()
    expect(page.locator("#moves li")).to_have_count(number - 1)
