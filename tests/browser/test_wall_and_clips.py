import re

from PIL import Image
from playwright.sync_api import expect

from tests.browser.tables import CLASSIC, duel, practice
from tests.support.browser import serious_accessibility_faults

STREAMS = """
window.streams = [];
window.EventSource = class extends EventSource {
  constructor(address) { super(address); streams.push(this); }
};
"""
HIDE = """hidden => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""
OPEN_STREAMS = "streams.filter(each => each.readyState !== EventSource.CLOSED).length"


def test_the_wall_shows_every_move_on_one_stream_and_replaces_a_game_that_ends(visit, server):
    player = server.guest()
    game = practice(player, "self", options=CLASSIC)
    practice(player, "self")
    page = visit("/healthz")
    page.add_init_script(STREAMS)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/watch")
    card = page.locator(f"#live a[href='{game.path}']")
    expect(card.locator("img")).to_have_attribute("src", re.compile(r"at=0$"))
    game.play("E5", "D4", "A1")
    expect(card.locator("img")).to_have_attribute("src", re.compile(r"at=3$"))
    assert {url[-1] for url in asked if f"{game.path}/picture.svg?at=" in url} == set("0123")

    assert page.evaluate(OPEN_STREAMS) == 1
    page.evaluate(HIDE, True)
    assert page.evaluate(OPEN_STREAMS) == 0
    player.post(f"{game.path}/resign")
    page.evaluate(HIDE, False)
    expect(card.locator("[data-status]")).to_have_text("Over")
    page.evaluate("offset => { const now = Date.now; Date.now = () => now() + offset; }", 5000)
    newest = practice(player, "self", options=CLASSIC)
    expect(page.locator(f"#live a[href='{newest.path}']")).to_be_visible()
    expect(card).to_have_count(0)


def test_a_stretch_of_a_replay_downloads_as_a_clip_that_opens(visit, server):
    game = duel(server.guest(), server.guest(), options=CLASSIC)
    game.play("E5", "D4", "A1", "B2")
    game.players[1].post(f"{game.path}/resign")
    page = visit(game.path, game.players[1])
    page.get_by_role("button", name="Download a clip").click()
    expect(page.locator("#clip")).to_contain_text("5 at once, then one every 20 seconds")
    expect(page.locator("#clip [name=view]"), "as this player saw it").to_have_value("1")
    page.get_by_label("From move").fill("1")
    page.get_by_label("Up to move").fill("4")
    assert serious_accessibility_faults(page) == []
    with page.expect_download(timeout=60_000) as download:
        page.get_by_role("button", name="Download GIF").click()
    assert download.value.suggested_filename.endswith("-1-4.gif")
    with Image.open(download.value.path()) as clip:
        assert (clip.format, clip.n_frames) == ("GIF", 4)
        clip.seek(3)
        assert clip.convert("RGB").getbbox()
    expect(page.locator("#clip")).to_be_hidden()
