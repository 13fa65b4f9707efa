import re

from tests.support.server import ROOT


def test_the_manuals_python_runs_whole_games():
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/toolkit.md").read_text(), re.DOTALL)
    names = {}
    exec("".join(blocks), names)
    assert names["game"].result
    assert names["gym"].unwrapped.game.result
    assert names["table"].unwrapped.game.result
    for name in names["engine"].games:
        turn = names["engine"].new_game(name).turn(0)
        assert names["choose"](turn) in turn["validMoves"]
