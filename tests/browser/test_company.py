from playwright.sync_api import expect

from tests.browser.tables import button, cell, duel, expect_status
from tests.support.browser import serious_accessibility_faults


def test_two_phones_talk_and_agree_a_draw(visit, server):
    game = duel(server.sign_up("Ann"), server.sign_up("Ben"))
    game.players[1].post(f"{game.path}/phrases", json={"phrase": "good_luck"})
    first, second = (visit(game.path, player, phone=True) for player in game.players)
    expect(first.locator("#notice")).to_have_text(f"{game.name(1)}: “Good luck”")
    expect(first.get_by_role("link", name="Report", exact=True)).to_be_visible()

    button(first, "Anchor").tap()
    cell(first, "G1").tap()
    button(second, "Offer a draw").tap()
    second.locator("#draw-dialog [value=yes]").tap()
    expect(button(second, "Draw offered")).to_be_visible()
    expect(first.locator("#draw-offer")).to_be_in_viewport()
    cell(first, "G1").tap()  # The second tap confirms the move that was armed before the offer.
    expect(second.locator("#notice")).to_contain_text("didn't take the draw")

    game.players[0].post(f"{game.path}/draw")
    second.locator("#draw-offer.primary").tap()
    expect(button(second, "Decline")).to_be_visible()
    assert serious_accessibility_faults(second) == []
    button(second, "Accept").tap()
    for page in (first, second):
        expect_status(page, "It's a draw")
        expect(page.locator("#reason")).to_have_text("The players agreed to a draw.")

    button(second, "Say “Good game”").tap()
    expect(first.locator("#notice")).to_have_text(f"{game.name(1)}: “Good game”")
    button(first, "Say").tap()
    expect(first.locator("#said div")).to_have_count(2)
    first.get_by_label("Hide what other players say").check()
    expect(first.locator("#said div")).to_have_count(0)
