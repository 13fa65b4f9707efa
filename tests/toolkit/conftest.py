import json
from types import SimpleNamespace

import pytest

from gridlock import tools


@pytest.fixture
def duel(tmp_path, monkeypatch, capfd):
    """Runs `gridlock duel --json` in an empty folder, where `source` is agent.py."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, source=""):
        (tmp_path / "agent.py").write_text(source)
        with pytest.raises(SystemExit) as stopped:
            tools.duel(["--json", "--seed", "s", "--games", "1", "--jobs", "1", *arguments])
        out, err = capfd.readouterr()
        score = json.loads(out) if out else {"replays": []}
        replays = [json.loads((tmp_path / path).read_text()) for path in score["replays"]]
        return SimpleNamespace(status=stopped.value.code, score=score, told=err, replays=replays)

    return run


@pytest.fixture
def bench(tmp_path, monkeypatch, capfd):
    """Runs `gridlock bench --json` on classic, in an empty folder, with its results in `out`."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        usual = ["--json", "--game", "classic", "--games", "2", "--out", "out", "--seed", "s"]
        capfd.readouterr()
        with pytest.raises(SystemExit) as stopped:
            tools.bench([*usual, *arguments])
        out, err = capfd.readouterr()
        printed = json.loads(out) if out else {}
        entrants = printed.get("entrants")
        return SimpleNamespace(
            status=stopped.value.code, printed=printed, entrants=entrants, told=err
        )

    return run
