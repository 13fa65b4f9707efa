from playwright.sync_api import expect

WORDED = """async (endings) => {
    const {explanation} = await import("/static/game/endings.js");
    const seating = {game: {endReason() {}}, nameOf: () => "Alice", hasLeft: () => false};
    return endings.map((ending) => explanation({result: {}, endings: [ending]}, seating));
}"""
NOBODY_COMES = """
from matches.play import clocks
from tests.matches.test_event_series import event_match
from tests.support.events import people
clocks.may_be_waiting = lambda *_: False  # The deadlines are still to come for the server.
match = event_match(*people(2), best_of=1)
while not match.row.is_over:
    match.time_out()
print(match.id)
"""


def ending(kind, cause, by):
    return {"type": kind, "seat": 0, "cause": cause, "by": by, "actionCount": 0}


def test_the_page_says_truly_why_an_exams_game_stopped(visit):
    endings = [ending("resign", "withdrawn", "clock"), ending("abort", "stopped", None)]

    assert visit("/play").evaluate(WORDED, endings) == [
        "Alice forfeited.",
        "The exam stopped, so this game doesn't count.",
    ]


def test_a_lone_games_page_says_that_its_winner_forfeited_the_match_too(visit, server):
    game_id = server.manage("shell", "-v0", "-c", NOBODY_COMES).split()[-1]

    reason = visit(f"/games/{game_id}", phone=True).locator("#reason")

    expect(reason).to_contain_text("Nobody takes the series.")
    assert reason.inner_text().count("never moved") == 2
