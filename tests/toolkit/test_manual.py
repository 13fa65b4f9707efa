import re

from tests.support.server import ROOT


def test_the_manuals_python_runs_whole_games():
    library, pettingzoo = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs" / "toolkit.md").read_text(), re.DOTALL
    )
    names = {}
    exec(library + pettingzoo, names)
    assert names["game"].result
    assert names["table"].unwrapped.game.result
