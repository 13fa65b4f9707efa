import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_an_owner_starts_an_exam_follows_it_live_and_stops_it(server, visit):
    owner = server.sign_up("Alice")
    agent = server.agent(autoJoin=False, maxGames=1)
    page = visit(agent.registered["claimUrl"], owner, phone=True)
    page.get_by_role("main").get_by_role("button").click()
    page.locator("#exam").get_by_label("Game", exact=True).select_option("laundry")
    page.get_by_role("button", name="Start an exam").click()
    expect(page.get_by_text("No score yet")).to_be_visible()

    (turn,) = agent.get("/agents/me/turns").json()["turns"]
    agent.post(f"/games/{turn['gameId']}/resign")
    expect(page.get_by_text("1 of 48 games")).to_be_visible()
    expect(page.get_by_text("95% interval")).to_be_visible()

    page.get_by_role("link", name="Manage").click()
    page.on("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_text("2 of 48 games. The agent was withdrawn.")).to_be_visible()
