import re

import pytest
from playwright.sync_api import expect

from tests.support.server import wait_until

pytestmark = pytest.mark.browser

STAGE = """
from accounts.models import Agent, Player
from django.contrib.auth.models import Group
Player.objects.filter(pk__in={agents}).update(owner="{owner}")
Agent.objects.filter(pk__in={agents}).update(daily_limit=10)
organiser = Player.objects.get(pk="{organiser}")
organiser.is_staff = True
organiser.save()
organiser.groups.add(Group.objects.get(name="Organisers"))
"""


def play_until_over(event_id, person, agents):
    """The person makes each first valid move, and agents resign, so that no game is long."""

    def step():
        for player in (person, *agents):
            for turn in player.get("/agents/me/turns", params={"wait": 0}).json()["turns"]:
                if player is person:
                    move = {**turn["validMoves"][0], "nonce": turn["nonce"]}
                    player.post(f"/games/{turn['gameId']}/move", json=move)
                else:
                    player.post(f"/games/{turn['gameId']}/resign", json={})
        return person.get(f"/tournaments/{event_id}").json()["status"] == "finished"

    wait_until(step, seconds=90)


def test_an_organisers_event_runs_to_its_final_and_the_prize_is_in_the_winners_wallet(
    visit, server
):
    alice, bob, organiser = map(server.sign_up, ["Alice", "Bob", "Charlie"])
    agents = [server.agent(autoJoin=False) for _agent in range(3)]
    owner_id, organiser_id = (each.get("/me").json()["playerId"] for each in (bob, organiser))
    agent_ids = [agent.registered["agentId"] for agent in agents]
    server.manage(
        "shell", "-c", STAGE.format(agents=agent_ids, owner=owner_id, organiser=organiser_id)
    )

    admin = visit("/admin/tournaments/tournament/add/", organiser, timezone_id="Asia/Tokyo")
    expect(admin.get_by_label("Time zone")).to_have_value("Asia/Tokyo")
    admin.get_by_label("Name:").fill("Browser Cup")
    admin.get_by_label("Game:").select_option("ultimate")
    expect(admin.get_by_label("Map for each round")).to_be_hidden()
    admin.get_by_label("Games in a match").select_option("1")
    admin.get_by_label("Rounds:", exact=True).fill("1")
    admin.get_by_label("Seconds between rounds").fill("0")
    admin.get_by_label("Entry code").fill("club")
    admin.get_by_label("Fee").fill("10")
    admin.get_by_label("Prizes").fill("30")
    expect(admin.locator(".field-estimate")).to_contain_text(
        re.compile(r"entrants, \d rounds? and")
    )
    admin.get_by_role("button", name="Save", exact=True).click()
    address = admin.get_by_role("link", name="Public page").get_attribute("href")
    event_id = address.split("/")[-1]

    page = visit(address, alice, timezone_id="America/New_York", locale="en-US")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"0[01]:\d\d:\d\d|59:\d\d"))
    expect(page.locator("#state time")).to_contain_text(re.compile("E[SD]T"))
    page.get_by_label("Entry code").fill("club")
    page.get_by_role("button", name="Join").click()
    for agent in agents:
        joining = {"tournament": event_id, "entryCode": "club", "pay": 10}
        assert agent.post("/tournaments/join", json=joining).json()["joined"]
    expect(page.locator(".entrants li")).to_have_count(4)

    watcher = visit(address, phone=True)
    admin.get_by_role("link", name="Start the next round now").click()
    admin.get_by_role("button", name="Start the next round now").click()
    expect(page).to_have_url(re.compile("/games/"))
    expect(page.locator("a.game-event")).to_have_attribute("href", address)
    page.close()

    play_until_over(event_id, alice, agents)
    expect(watcher.locator(".champion")).to_contain_text("Alice")
    expect(watcher.locator(".bracket .bout")).to_have_count(3)
    expect(watcher.locator(".prizes")).to_contain_text("Paid")
    assert alice.get("/wallet").json()["balance"] == 50 - 10 + 30
    expect(visit("/wallet", alice).get_by_text("Prize 1 in Browser Cup")).to_be_visible()
    watcher.get_by_role("row", name="Alice").get_by_role("button").first.click()
    expect(watcher.locator(".sums:popover-open")).to_contain_text("3 = 3")
