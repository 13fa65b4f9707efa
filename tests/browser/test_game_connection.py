import pytest
from playwright.sync_api import expect

from tests.browser.tables import cell, duel, expect_cell, expect_moves, expect_status

HIDE_TAB = """(hidden) => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
WATCH_STREAMS = """
    window.streams = [];
    window.EventSource = class extends EventSource {
        constructor(url) { super(url); streams.push(this); }
    };
"""
OPEN_STREAMS = "streams.filter((stream) => stream.readyState !== EventSource.CLOSED).length"


@pytest.fixture
def game(server):
    return duel(server.guest(), server.guest())


def test_a_move_clicked_offline_is_taken_back_and_can_be_made_again(game, visit):
    page = visit(game.path, game.players[0])
    expect_status(page, "Your turn")
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    cell(page, "E5").click()
    expect(page.locator("#notice")).to_contain_text("make it again")
    expect_cell(page, "E5", "empty, playable")

    page.context.set_offline(False)
    expect(page.locator("#offline")).to_be_hidden()
    cell(page, "E5").click()
    expect_moves(page, 1)
    game.play("A1")
    expect_cell(page, "A1", "Ring")
    assert game.history() == ["X plays E5", "O plays A1"]


def test_a_move_lands_at_once_and_a_refusal_takes_it_back_in_the_servers_words(game, visit):
    page, held = visit("/healthz", game.players[0]), []
    page.route("**/stream?*", lambda route: None)
    page.route("**/move?*", lambda route: held.append(route))
    page.goto(game.path)
    cell(page, "E5").click()
    expect_cell(page, "E5", "Cross")
    game.play("A1")
    expect_cell(page, "A1", "empty")
    held[0].continue_()
    expect(page.locator("#notice")).to_have_text("The game has moved on since that turn.")
    expect_cell(page, "E5", "empty")
    expect_cell(page, "A1", "Cross")


def test_a_hidden_tab_keeps_its_stream_only_if_it_is_playing(game, visit):
    watcher, player = visit("/healthz"), visit("/healthz", game.players[1])
    for page in (watcher, player):
        page.add_init_script(WATCH_STREAMS)
        page.goto(game.path)
        expect_cell(page, "E5", "empty")
        page.evaluate(HIDE_TAB, True)
    assert [page.evaluate(OPEN_STREAMS) for page in (watcher, player)] == [0, 1]
    game.play("E5")
    expect(player).to_have_title("● Your turn · Gridlock Ultimate · Gridlock")
    watcher.evaluate(HIDE_TAB, False)
    expect_cell(watcher, "E5", "Cross")
    assert watcher.evaluate(OPEN_STREAMS) == 1


def test_the_page_carries_on_after_the_server_restarts(server, game, visit):
    page = visit(game.path, game.players[1])
    expect_cell(page, "E5", "empty")
    assert '"level": "ERROR"' not in server.output, "a restart would wipe this from the log"
    server.stop()
    try:
        expect(page.locator("#offline")).to_be_visible()
    finally:
        server.start()
    game.play("E5")
    expect_status(page, "Your turn")
    expect(page.locator("#offline")).to_be_hidden()
