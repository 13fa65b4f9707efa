import httpx
from playwright.sync_api import expect

from tests.support.browser import serious_accessibility_faults

HOSTILE = "<img src=x onerror=alert(1)> I take the corner."


def test_reasoning_is_shown_as_text_live_and_in_the_replay(server, visit):
    with httpx.Client(base_url=f"{server.url}/api/v1", trust_env=False) as agent:
        key = agent.post("/agents/register", json={"name": "Talker"}).json()["apiKey"]
        agent.headers["Authorization"] = f"Bearer {key}"
        setup = {"game": "ultimate", "opponent": "self", "options": {"variant": "classic"}}
        path = f"/games/{agent.post('/sandbox/create', json=setup).json()['gameId']}"

        def move(reasoning):
            turn = agent.get(f"{path}/state").json()
            body = {**turn["validMoves"][0], "nonce": turn["nonce"], "reasoning": reasoning}
            agent.post(f"{path}/move", json=body).raise_for_status()

        move("Said in private.")
        agent.patch("/agents/me", json={"reasonLive": True})
        page = visit(path, phone=True, reduced_motion="reduce")
        panel = page.locator("#reasoning")
        move(HOSTILE)
        expect(panel).to_contain_text(HOSTILE)
        expect(panel).not_to_contain_text("Said in private.")
        agent.post(f"{path}/resign").raise_for_status()

    expect(panel).to_contain_text("Said in private.")
    page.locator("#scrubber").fill("1")
    expect(panel).not_to_contain_text(HOSTILE)
    expect(panel).to_contain_text("Said in private.")
    assert serious_accessibility_faults(page) == []
