import pytest

import engine
from engine.ultimate.options import pinwheel


@pytest.mark.parametrize(
    ("options", "culprit"),
    [
        ({"players": 5}, "players"),
        ({"variant": "blitz"}, "variant"),
        ({"variant": ["classic"]}, "variant"),
        ({"variant": "classic", "players": 3}, "variant"),
        ({"variant": "classic", "walls": [0]}, "walls"),
        ({"walls": "pinwheel"}, "walls"),
        ({"walls": [81]}, "walls"),
        ({"walls": [-1]}, "walls"),
        ({"walls": [True]}, "walls"),
        ({"walls": list(range(81))}, "walls"),
        ({"uses": [2, 2, 1]}, "uses"),
        ({"uses": {"magic": 1}}, "uses"),
        ({"uses": {"utility": -1}}, "uses"),
        ({"uses": {"utility": 100}}, "uses"),
        ({"uses": {"utility": True}}, "uses"),
        ({"paid": 1}, "paid"),
    ],
)
def test_a_bad_option_is_named(options, culprit):
    with pytest.raises(ValueError, match=f"Option '{culprit}'"):
        engine.new_game("ultimate", **options)


def test_uses_replace_only_the_tiers_that_they_name():
    view = engine.new_game("ultimate", uses={"spectacle": 0, "utility": 9}).view(None)
    assert view["uses"][0] == {"utility": 9, "tactical": 6, "spectacle": 0}


def test_walls_are_kept_sorted_and_once_each():
    assert engine.new_game("ultimate", walls=[5, 1, 5]).setup.options["walls"] == [1, 5]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_lobbys_walls_are_point_symmetric_and_close_no_macro(players):
    view = engine.new_game("ultimate", players=players, walls=pinwheel(players)).view(None)
    assert {"wall": True} in view["cells"]
    assert view["cells"] == view["cells"][::-1]
    assert set(view["macros"]) == {None}
