import pytest
from playwright.sync_api import expect

from engine.cells import cell_name
from tests.browser.tables import button, duel, expect_moves
from tests.support.browser import serious_accessibility_faults
from tests.support.laundry import foreseen, greediest
from tests.support.server import wait_until

pytestmark = pytest.mark.browser

# The announcement may come and go between two looks on a busy machine, so the page keeps a note.
NOTE_ANNOUNCEMENTS = """() => {
  const message = document.querySelector(".announcement");
  window.announced = [];
  new MutationObserver(() => {
    if (!message.hidden && !window.up) window.announced.push(message.textContent);
    window.up = !message.hidden;
  }).observe(message, { attributes: true });
}"""
# Sixteen drums turning without a graphics card would take a whole core.
HOLD_THE_DRUMS = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(".machine *, .machine *::after { animation-play-state: paused !important }");
  document.adoptedStyleSheets = [sheet];
}"""
PERIODS = """() => Object.fromEntries(document.getAnimations()
  .filter(({ effect }) => effect.getTiming().iterations === Infinity)
  .map(({ effect }) => [effect.target.className, effect.getTiming().duration]))"""


@pytest.fixture
def game(server):
    with server.guest() as one, server.guest() as other:
        yield duel(one, other, game="laundry")


def machine(page, cell):
    return page.locator(f'[role=gridcell][data-cell="{cell}"]')


def movers_turn(game):
    turn = game.turn()
    return game.turn(turn["toMove"][0]) if turn["toMove"] else turn


def play_until(game, is_wanted):
    """Stops at a turn whose best move would leave a wanted board."""
    while not is_wanted(foreseen(turn := movers_turn(game), greediest(turn))):
        game.send(turn["seat"], greediest(turn))
    return turn


def labels_of(board):
    return [f"{each['name'].title()} +{each['points']}" for each in board["lastFigures"]]


def expect_cats(page, board):
    cats = "[...document.querySelectorAll('.cat')].map((cat) => Number(cat.dataset.seat))"
    wait_until(lambda: page.evaluate(cats) == board["cells"])


def test_a_game_is_played_to_its_end_through_spin_cycle_and_a_reload(game, visit):
    page = visit(game.path, game.players[0], reduced_motion="reduce")
    expect(page.locator(".sign")).to_have_text("First to 100 Spin Cycle begins at 70.")
    expect(page.locator(".figures li")).to_have_text(["Square 6", "Diamond 8", "Cross 12"])
    page.evaluate(NOTE_ANNOUNCEMENTS)

    def play_while(goes_on):
        while goes_on(turn := movers_turn(game)):
            move = greediest(turn)
            if turn["seat"] == 0:
                machine(page, move["cell"]).click()
            else:
                game.send(1, move)
            expect_moves(page, turn["actionCount"] + 1)
        return turn["board"]

    board = play_while(lambda turn: not turn["board"]["finalPhase"])
    rule = "Only one figure scores now: Cross, 10 points."
    assert page.evaluate("announced") == [f"Spin Cycle! A score has reached 70. {rule}"]
    page.mouse.move(0, 0)
    # The move that crossed 70 was scored by the earlier rules, and its labels say so.
    expect(page.locator(".figure-label")).to_have_text(labels_of(board))
    expect(page.locator(".announcement")).to_be_hidden()
    wait_until(lambda: not game.turn()["board"]["finalPhaseAnnouncing"])

    page.reload()

    expect(page.locator(".sign")).to_have_text(f"Spin Cycle · First to 100 {rule}")
    expect(page.locator(".announcement")).to_be_empty()
    expect(page.locator(".figures li")).to_have_text(["Cross 10"])
    assert page.evaluate(PERIODS) == {}, "nothing turns or blinks for one who asked for no motion"
    assert serious_accessibility_faults(page) == []
    board = play_while(lambda turn: not turn["result"])
    expect(page.locator("#reason")).to_be_visible()
    expect_cats(page, board)
    gauge = page.get_by_role("progressbar").first
    expect(gauge).to_have_attribute("aria-valuenow", str(min(board["scores"][0], 100)))


def test_a_spectator_has_spin_cycle_in_spanish_and_the_drums_speed_up(game, visit):
    turn = play_until(game, lambda board: board["finalPhase"])
    page = visit(game.path, locale="es-MX", phone=True)
    page.evaluate(HOLD_THE_DRUMS)
    expect(page.locator(".sign")).to_contain_text("El Centrifugado empieza a los 70.")
    assert page.evaluate(PERIODS)["tumbler"] == 7000
    page.evaluate(NOTE_ANNOUNCEMENTS)

    after = game.send(turn["seat"], greediest(turn))

    rule = "Ahora solo puntúa una figura: Cruz, 10 puntos."
    expect(page.locator(".sign")).to_have_text(f"Centrifugado · Gana quien llegue a 100 {rule}")
    assert page.evaluate("announced") == [f"¡Centrifugado! Alguien ha llegado a 70. {rule}"]
    expect(page.locator("#spoken")).to_contain_text("¡Centrifugado!")
    periods = page.evaluate(PERIODS)
    assert periods["tumbler"] == 1050
    assert min(periods.values()) > 1000 / 3
    expect_cats(page, after["board"])


def test_a_first_tap_previews_the_wave_and_its_figures_and_a_second_plays(game, visit):
    turn = play_until(game, lambda board: board["lastFigures"])
    move = greediest(turn)
    preview = foreseen(turn, move)
    player = game.players[turn["seat"]]
    page = visit(game.path, player, phone=True, color_scheme="dark", reduced_motion="reduce")

    machine(page, move["cell"]).tap()

    expect(page.locator(".figure-label")).to_have_text(labels_of(preview))
    expect(page.locator(".advice")).to_contain_text("Tap again to play.")
    touched = page.locator(".touched").evaluate_all("(all) => all.map((m) => +m.dataset.cell)")
    assert touched == preview["lastMove"]["touched"]
    assert game.turn()["actionCount"] == turn["actionCount"]
    assert serious_accessibility_faults(page) == []
    machine(page, move["cell"]).tap()
    expect_moves(page, turn["actionCount"] + 1)


def test_the_keyboard_plays_and_hears_why_a_cat_is_refused(game, visit):
    cells = game.turn()["board"]["cells"]
    page = visit(game.path, game.players[0], reduced_motion="reduce")
    machine(page, 0).focus()

    def press_enter_on(cell):
        row, column = divmod(cell, 4)
        for key in ["PageUp", "Home", *["ArrowDown"] * row, *["ArrowRight"] * column, "Enter"]:
            page.keyboard.press(key)

    press_enter_on(cells.index(1))
    expect(page.locator("#notice")).to_contain_text("That cat is your opponent's.")
    press_enter_on(cells.index(0))
    expect_moves(page, 1)
    assert game.turn()["board"]["lastMove"]["cell"] == cells.index(0)
    label = page.locator(":focus").get_attribute("aria-label")
    assert label.endswith("opponent's cat, played last, barred for this turn")


def test_the_page_shows_the_barred_cat_and_counts_down_to_a_new_load(game, visit):
    def quietest(turn):
        return min(turn["validMoves"], key=lambda move: sum(foreseen(turn, move)["scores"]))

    while set(foreseen(turn := movers_turn(game), quietest(turn))["cells"]) != {None}:
        game.send(turn["seat"], quietest(turn))
    page = visit(game.path, game.players[turn["seat"]], phone=True)
    page.evaluate(HOLD_THE_DRUMS)
    barred = turn["board"]["barred"]
    expect(page.locator(".load")).to_have_text(
        f"Cat {cell_name(barred, 4)} was just handed over, so it can't be played."
        " New load in 1 turn unless someone scores."
    )
    expect(page.locator(".barred")).to_have_attribute("data-cell", str(barred))
    machine(page, barred).tap()
    expect(page.locator("#notice")).to_contain_text("You were just handed that cat.")

    machine(page, quietest(turn)["cell"]).tap()
    expect(page.locator(".advice")).to_contain_text("That brings a new load.")
    machine(page, quietest(turn)["cell"]).tap()

    expect(page.locator(".load")).to_contain_text("A new load is in. New load in 6 turns")
    expect(page.locator(".barred")).to_have_count(0)
    expect_cats(page, game.turn()["board"])


def test_the_last_turns_are_counted_down_and_a_seat_with_no_cat_may_pass(game, visit):
    """No steering reaches this position, so the page is given it in place of the first one."""
    page = visit("/healthz", game.players[0], reduced_motion="reduce")
    first = game.turn()

    def with_no_cat(route):
        text = route.fetch().text()
        for was, now in (
            (str(first["validMoves"]).replace("'", '"'), '[{"pass": true}]'),
            ('"turnLimit": 200', '"turnLimit": 3'),
        ):
            text = text.replace(was, now)
        route.fulfill(body=text, content_type="text/html")

    page.route(f"**{game.path}", with_no_cat)
    page.goto(game.path)
    expect(page.locator("#warning")).to_have_text("3 turns are left.")
    with page.expect_request("**/move?*") as request:
        button(page, "Pass").click()
    assert request.value.post_data_json == {"pass": True, "nonce": first["nonce"]}
