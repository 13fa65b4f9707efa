import json
import re

import httpx
import pytest

from tests.support.outsiders import needs, run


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
