import json
import lzma

import httpx
import pytest

from gridlock import tools
from gridlock.viewer.playback import Playback
from gridlock.viewer.shelf import Shelf
from tests.support.outsiders import Running
from tests.support.server import MANAGE, ROOT, wait_until

RELEASED = json.loads(lzma.decompress((ROOT / "tests/releases/0.1.0/replays.json.xz").read_bytes()))
# It notes each turn that it is sent, and loses its third.
NOTING = """
import json

def choose(turn):
    with open("sent.ndjson", "a") as log:
        print(json.dumps(turn), file=log)
    memo = [f"Secret {turn['nonce']}", None, ""][turn["nonce"] % 3]
    return None if turn["nonce"] == 3 else {**turn["validMoves"][-1], "memo": memo}
"""


@pytest.mark.parametrize("game", ["tactics", "laundry", "ultimate"])
def test_the_turn_to_copy_is_the_one_that_the_agent_was_sent(duel, tmp_path, game):
    duel("agent.py", "random", "--game", game, source=NOTING)
    entry = Shelf([tmp_path / "duel-replays"]).entries[0]
    playback = Playback(entry.record, entry.memos)
    assert b"Secret" not in entry.saved
    sent = [*map(json.loads, (tmp_path / "sent.ndjson").read_text().splitlines())]
    assert len(sent) > 3
    for turn in sent:
        rebuilt = json.loads(json.dumps(playback.turn_before(turn["actionCount"] + 1)))
        assert rebuilt == {**turn, "timeoutAt": None}


def test_the_first_releases_replays_open_from_one_line_each(tmp_path):
    (tmp_path / "all.ndjson").write_text("\n".join(map(json.dumps, RELEASED)))
    shelf = Shelf([tmp_path])
    assert (len(shelf.entries), shelf.complaints) == (len(RELEASED), [])
    for entry, replay in zip(shelf.entries, RELEASED, strict=True):
        assert Playback(entry.record).last_turn()["result"] == replay["result"]


def test_what_can_be_read_is_kept_and_the_rest_is_named(tmp_path):
    line = json.dumps(RELEASED[0]) + "\n"
    (tmp_path / "cut.ndjson").write_text(line * 2 + line[:50])
    (tmp_path / "other.json").write_text("{}")
    (tmp_path / "windows.json").write_text(json.dumps(RELEASED[0], indent=2), encoding="utf-16")
    shelf = Shelf([tmp_path])
    assert [entry.source for entry in shelf.entries] == [*["cut.ndjson"] * 2, "windows.json"]
    assert "as far as game 2: line 3" in shelf.complaints[0]
    assert "other.json is no replay" in shelf.complaints[1]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "no such file"),
        (b"", "it is empty"),
        (b"\x89PNG", "not text"),
        (b"<html>", "line 1 is not JSON"),
        (b"[" * 100_000, "too deep"),
        (b'{"error": {}}', 'no "actions"'),
        ({"game": "chess"}, "no game called 'chess'"),
        ({"seed": None}, "seed"),
        ({"rulesVersion": 99}, "its set-up"),
        ({"actions": [{"seat": 7, "timeout": True}]}, "seats don't match"),
        ({"actions": [{"seat": 0, "move": {"type": "\n\x1b"}}]}, "refuse move 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_replay_gets_one_line(tmp_path, content, words):
    if isinstance(content, dict):
        content = json.dumps({**RELEASED[0], **content}).encode()
    if content is not None:
        (tmp_path / "file").write_bytes(content)
    with pytest.raises(SystemExit, match=words) as stopped:
        tools.view([str(tmp_path / "file")])
    assert stopped.value.code.isprintable()


def test_it_serves_only_this_machine_and_makes_no_data_folder(tmp_path):
    damaged = {**RELEASED[0], "actions": [{"seat": 0, "move": {}}]}
    (tmp_path / "two.json").write_text(json.dumps([RELEASED[0], damaged]))
    command = [*MANAGE, "view", "two.json", "--no-browser"]
    with Running(command, tmp_path, GRIDLOCK_DATA_DIR=str(tmp_path / "data")) as viewer:
        url = viewer.says(r"http://127\.0\.0\.1:\d+")[0]
        with httpx.Client(base_url=url, trust_env=False, timeout=30) as client:
            assert client.get("/api/v1/games/1/replay").json() == RELEASED[0]
            assert "the rules refuse move 1" in client.get("/games/2").text
            assert client.get("/games/3").status_code == 404
            assert client.get("/", headers={"Host": "elsewhere.example"}).status_code == 400
            assert client.get("/static/%2E%2E/manage.py").status_code == 400
        assert viewer.interrupt() == 0
    assert not (tmp_path / "data").exists()


def test_the_turn_to_copy_from_a_servers_replay_has_its_clock_prices_and_series(server, tmp_path):
    me = server.agent(autoJoin=False)
    terms = {"game": "ultimate", "opponents": ["random"], "bestOf": 3, "turnSeconds": 90}
    first = me.post("/challenges", json=terms).json()["gameId"]
    me.post(f"/games/{first}/resign")
    game = wait_until(lambda: me.get(f"/games/{first}/state").json()["series"]["nextGameId"])
    wait_until(lambda: "validMoves" in me.get(f"/games/{game}/state").json())
    sent = me.get(f"/games/{game}/state").json()
    me.post(f"/games/{game}/resign")
    (tmp_path / "game.json").write_bytes(me.get(f"/games/{game}/replay").content)
    rebuilt = Playback(Shelf([tmp_path]).entries[0].record).turn_before(sent["actionCount"] + 1)
    keys = ("turnSeconds", "prices", "series", "board", "nonce")
    assert [rebuilt[key] for key in keys] == [sent[key] for key in keys]
