import json
import re
from random import Random
from xml.etree import ElementTree

import pytest

import engine
from tests.engine.laundry.diagrams import RULES, play, position

WALL = """
    X X O X
    X O X O
    O X O X
    O O X O
"""


def knowledge(game, viewer):
    """All that a viewer can get from a game without having a move accepted."""
    view = game.view(viewer)
    known = [game.turn(viewer), game.history(viewer), game.events(viewer), RULES.evaluate(view)]
    known += [RULES.text(view, viewer), RULES.picture(view)]
    if viewer in game.to_move:
        known.append(engine.bot("casual", seed=1, seconds=60)(game.turn(viewer)))
        for move in [{"pass": True}, *({"cell": cell} for cell in range(16))]:
            try:
                known.append(game.preview(viewer, move))
            except engine.IllegalMove as refused:
                known.append([refused.code, refused.message])
    return json.dumps(known)


@pytest.mark.parametrize("viewer", [0, 1, None])
def test_positions_that_differ_only_in_their_seed_look_the_same(viewer):
    one, other = (position(WALL, seed=seed, turn=2) for seed in ("secret-1", "secret-2"))
    one.skip(1)
    other.skip(1)
    assert knowledge(one, viewer) == knowledge(other, viewer)
    assert play(one, 0).view(viewer) != play(other, 0).view(viewer)


def test_a_preview_is_the_next_view_but_for_the_recycled_colours_all_game_long():
    chance, game = Random(1), engine.new_game("laundry", seed="s")
    while game.to_move:
        (seat,) = game.to_move
        assert RULES.view(RULES.imagine(game.view(seat), seat, chance), seat) == game.view(seat)
        move = chance.choice(game.valid_moves(seat))
        preview = game.preview(seat, move)
        game.play(seat, move)
        view = game.view(seat)
        for figure in view["lastFigures"]:
            for cell in figure["cells"]:
                view["cells"][cell] = None
        if game.events(seat)[-1]["type"] == "new_load":
            view["cells"] = [None] * 16
        if view["cells"].count(1 - seat) < 2:
            view["barred"] = None
        assert preview == view
        assert sum(RULES.evaluate(preview)) == pytest.approx(1)


def test_the_history_names_the_figures_and_spin_cycle():
    game = play(position(WALL, scores=(60, 0)), 0)
    assert game.history(1) == [
        "T1: Opponent played cell 0; cross on 1, 4, 5, 6, 9 for 12; "
        "square on 10, 11, 14, 15 for 6; a score reached 70, and Spin Cycle began"
    ]


def test_a_turns_text_gives_the_historys_cells_by_name():
    text = engine.text(play(position(WALL, scores=(60, 0)), 0).turn(1))
    assert "T1: Opponent played A1; cross on B1, A2, B2, C2, B3 for 12; square on C3, D3," in text


def test_the_text_names_the_cells_and_says_whose_cats_they_are():
    text = RULES.text(position(WALL).view(1), 1)
    assert "2  X  O  X  O" in text.splitlines()
    assert "X is opponent, O is you." in text


def test_the_rules_page_shows_every_illustration_and_each_is_plain_svg():
    views = RULES.illustrations()
    assert set(re.findall(r"\(laundry/([\w-]+)\.svg\)", RULES.rules_text())) == set(views)
    for view in views.values():
        picture = RULES.picture(view)
        assert ElementTree.fromstring(picture).tag.endswith("svg")
        assert "style" not in picture


def test_the_latest_rules_show_and_play_a_view_of_version_1_by_its_own_rules():
    game = play(position(WALL, version=1), 3)
    view, old = game.view(1), game.rules
    assert old.version == game.turn(1)["rulesVersion"] == 1
    assert (RULES.text(view, 1), RULES.evaluate(view)) == (old.text(view, 1), old.evaluate(view))
    assert "Turns left if nobody scores" in RULES.text(view, 1)
    assert RULES.preview(view, 1, {"cell": 3}) == game.preview(1, {"cell": 3})


def test_the_text_the_picture_and_the_features_name_the_barred_cat():
    view = play(position(WALL), 3).view(1)
    assert "D1 was just handed over" in RULES.text(view, 1)
    assert RULES.picture(view) != RULES.picture(view | {"barred": None})
    assert RULES.features(view, 1)[-16:] == [float(cell == 3) for cell in range(16)]


def test_the_evaluation_favours_the_higher_score():
    behind, ahead = (RULES.evaluate(position(WALL, scores=s).view(0)) for s in ((10, 60), (60, 10)))
    assert behind[0] < 0.2 < 0.8 < ahead[0]
