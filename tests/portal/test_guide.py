import json
import re
import shlex

import httpx
import pytest

from tests.support.outsiders import Running, needs, run
from tests.support.server import MANAGE


@pytest.fixture(scope="module")
def site(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as client:
        yield client


def test_the_first_screen_is_three_requests_that_work_as_pasted(site, tmp_path):
    needs("curl")
    guide = site.get("/llms.txt").text
    first_screen = guide[: guide.index("\n## ")]
    pasted = re.findall(r"```sh\n(.*?)```", first_screen, re.DOTALL)
    assert first_screen.count("\n") < 32
    assert [block.count("curl ") for block in pasted] == [1, 1, 1]
    printed = run(["sh", "-ec", "".join(pasted) + 'echo "$GAME"'], tmp_path)
    assert '"error"' not in printed
    game_id, key = printed.split()[-1], json.loads((tmp_path / "agent.json").read_text())["apiKey"]
    turn = site.get(f"/api/v1/games/{game_id}/state", headers={"Authorization": f"Bearer {key}"})
    assert turn.json()["board"]["yourPurchases"] == ["mine", "scout"]


def test_the_guide_leads_to_a_stronger_second_version_online(site, server, tmp_path):
    needs("curl")
    guide = site.get("/llms.txt").text
    steps = guide[guide.index("## Make it stronger") : guide.index("## Start from an example")]
    for name, source in re.findall(r"as `(\w+\.py)`.*?```python\n(.*?)```", steps, re.DOTALL):
        (tmp_path / name).write_text(source)
    duel, view, until_sure, play = (
        block.replace("gridlock ", f"exec {shlex.join(MANAGE)} ")
        for block in re.findall(r"```sh\n(.*?)```", steps, re.DOTALL)
    )
    run(["sh", "-ec", re.search(r"```sh\n(.*?)```", guide, re.DOTALL)[1]], tmp_path)
    # A seed keeps the test from resting on chance, and one job keeps it cheap.
    run(["sh", "-ec", f"{duel.strip()} --seed 1 --jobs 1"], tmp_path)
    with Running(["sh", "-ec", view], tmp_path, BROWSER="true") as viewer:
        url = viewer.says(r"4 games are at (\S+)")[1]
        assert "Copy this turn" in site.get(f"{url}games/4").text
    result = run(["sh", "-ec", f"{until_sure.strip()} --seed 1 --jobs 1"], tmp_path)
    assert "A is stronger" in result
    with Running(["sh", "-ec", play], tmp_path) as player:
        player.says("Online for the ladder of laundry")
        assert player.interrupt() == 0
    agent_id = json.loads((tmp_path / "agent.json").read_text())["agentId"]
    assert site.get(f"/api/v1/agents/{agent_id}").json()["version"] == "2"


def test_every_link_leads_somewhere_on_this_server(site, server):
    guide = site.get("/llms.txt").text
    links = set(re.findall(r"\]\((.*?)\)", guide))
    assert len(links) > 10
    for link in links:
        assert link.startswith(f"{server.url}/")
        assert "127.0.0.1:8000" not in site.get(link).raise_for_status().text


@pytest.mark.parametrize("path", ["python/nothing.py", "typescript/tsconfig.json", "python/%2E%2E"])
def test_only_examples_are_served_as_examples(site, path):
    assert site.get(f"/examples/{path}").status_code == 404
