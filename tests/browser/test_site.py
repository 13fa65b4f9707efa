"""The ways into a game and into an account, in Chromium."""

import re
import uuid

import pytest
from playwright.sync_api import expect

from tests.support.browser import serious_accessibility_faults
from tests.support.cast import PASSWORD
from tests.support.server import wait_until

pytestmark = pytest.mark.browser

A_GAME = re.compile(r"/games/\w+$")


def press(page, name):
    page.get_by_role("main").get_by_role("button", name=name, exact=True).click()


def name_of(player):
    return player.get("/me").json()["name"]


def test_a_visitor_is_playing_in_one_click_and_keeps_the_game_on_signing_up(visit):
    page = visit("/", phone=True)
    press(page, "Play now")
    expect(page).to_have_url(A_GAME)
    game_id = page.url.rpartition("/")[2]

    name = f"Zoë🐈{uuid.uuid4().hex[:4]}"
    page.locator("summary", has_text="Your account").click()
    page.get_by_role("link", name="Sign up and keep your games").first.click()
    expect(page.get_by_text("Your games come with you")).to_be_visible()
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("E-mail").fill(f"{uuid.uuid4().hex}@example.com")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("checkbox", name="I agree").check()
    press(page, "Sign up")
    expect(page.locator(f"main a[href='/games/{game_id}']")).to_be_visible()
    expect(page.locator("[data-balance]")).to_have_text("50")


def test_a_link_brings_a_stranger_and_its_sender_into_one_game(visit):
    sender = visit("/", permissions=["clipboard-read", "clipboard-write"])
    sender.get_by_role("link", name="Invite a friend").click()
    sender.get_by_role("navigation", name="Games").get_by_role("link", name="Ultimate").click()
    sender.get_by_role("radio", name="3", exact=True).check()
    sender.get_by_role("radio", name="Random bot").check()
    sender.get_by_text("Options", exact=True).click()
    sender.get_by_label("Allow paid specials").check()
    press(sender, "Create the challenge")
    press(sender, "Copy")
    expect(sender.get_by_text("Copied")).to_be_visible()

    friend = visit(sender.evaluate("navigator.clipboard.readText()"), phone=True)
    expect(friend.get_by_text("utility 5 credits")).to_be_visible()
    expect(friend.get_by_role("link", name="RandomBot")).to_be_visible()
    press(friend, "Accept")
    expect(friend).to_have_url(A_GAME)
    expect(sender).to_have_url(friend.url)


def test_a_challenge_by_name_and_a_waiting_game_show_in_the_header(visit, server):
    alice, bob = server.sign_up("Alice"), server.sign_up("Bob")
    game_id = bob.post("/sandbox/create", json={}).json()["gameId"]
    bobs = visit("/rules", bob, phone=True)
    expect(bobs.locator("[data-inbox-count]")).to_have_text("1")

    alices = visit(f"/players/{name_of(bob)}", alice)
    alices.get_by_role("link", name="Challenge on other terms").click()
    press(alices, "Create the challenge")
    expect(bobs.get_by_role("status")).to_contain_text(f"{name_of(alice)} challenges you")
    assert serious_accessibility_faults(bobs) == []

    bobs.locator("[data-inbox] summary").press("Enter")
    expect(bobs.get_by_role("link", name="Your move")).to_have_attribute(
        "href", f"/games/{game_id}"
    )
    bobs.get_by_role("link", name="Answer").press("Enter")
    press(bobs, "Decline")
    expect(alices.get_by_text("This challenge was declined.")).to_be_visible()


def test_a_password_is_reset_by_the_mailed_link(visit, server):
    name = name_of(server.sign_up("Charlie"))
    page = visit("/accounts/login/")
    page.get_by_role("link", name="Forgot your password?").click()
    page.get_by_label("E-mail").fill(f"{name.lower()}@example.com")
    press(page, "Send the link")
    mailed = rf"To: {name.lower()}@.*?(http\S+/password/reset/key/\S+)"
    page.goto(wait_until(lambda: re.search(mailed, server.output, re.DOTALL))[1])
    for field in page.get_by_label("New Password").all():
        field.fill("another-long-secret")
    press(page, "Save it")

    page.get_by_role("main").get_by_role("link", name="Sign in").click()
    page.get_by_label("Name or e-mail").fill(name)
    page.get_by_label("Password").fill("another-long-secret")
    press(page, "Sign in")
    expect(page.locator(".header-name")).to_have_text(name)


def test_the_featured_game_moves_by_itself_and_gives_way_when_it_ends(visit, server):
    player = server.guest()
    first, second = (
        player.post("/sandbox/create", json={"game": "ultimate", "opponent": "self"}).json()
        for _ in range(2)
    )
    # Other tests' games are live on this server too, so this one says which are featured.
    page = visit("/healthz")
    card = page.request.get("/watch/featured").text()
    whichever = re.search(r'data-live-game="(\w+)"', card)[1]
    page.route("**/watch/featured", lambda route: route.fulfill(body=card.replace(whichever, up)))
    up = first["gameId"]
    page.clock.install()
    page.goto("/")
    picture = page.locator(f"[data-featured] [data-live-game='{up}'] img")
    wait_until(lambda: page.clock.fast_forward(60_000) or picture.count())

    move = {**first["validMoves"][0], "nonce": first["nonce"]}
    player.post(f"/games/{up}/move", json=move)
    expect(picture).to_have_attribute("src", f"/games/{up}/picture.svg?at=1")
    player.post(f"/games/{up}/resign")
    expect(page.locator("[data-status]")).to_have_text("Over")
    up = second["gameId"]
    page.clock.fast_forward(5000)
    expect(page.locator(f"[data-live-game='{up}']")).to_be_visible()


def test_the_theme_follows_the_system_until_it_is_switched(visit):
    dark, light = "rgb(13, 15, 28)", "rgb(245, 243, 236)"
    page = visit("/rules", color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", dark)
    page.get_by_role("button", name="Dark or light").first.click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", light)
