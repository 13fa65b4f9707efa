from hashlib import sha256

import pytest

import engine
from tests.engine.laundry.diagrams import cells, figures, play, position

# Playing cell 0 completes one square, and nothing else.
A_SQUARE = """
    X O O O
    O O O O
    O O O X
    O O X O
"""
# Playing cell 0 completes the plus about cell 5, and the diamond inside it.
A_PLUS = """
    X X O O
    X O X O
    O X O O
    O O O O
"""
LONE_CAT = "X" + " O" * 15


def sha(text):
    return sha256(text.encode()).digest()


def refusal(game, move):
    before = game.dump()
    with pytest.raises(engine.IllegalMove) as refused:
        game.play(game.to_move[0], move)
    assert game.dump() == before
    return refused.value.code


def test_seat_0_starts_with_the_eight_cells_of_lowest_digest_and_moves_first():
    game = engine.new_game("laundry", seed="s1")
    lowest = sorted(sorted(range(16), key=lambda cell: sha(f"s1:start:{cell}"))[:8])
    assert game.valid_moves(0) == [{"cell": cell} for cell in lowest]
    assert game.view(1)["cells"] == [int(cell not in lowest) for cell in range(16)]


def test_the_cat_played_changes_sides_and_the_colour_runs_along_both_diagonals():
    game = position("""
        O O X O
        O X O O
        O O O O
        O O O O
    """)
    assert play(game, 5).view(0)["cells"] == cells("""
        X O X O
        O O O O
        X O X O
        O O O X
    """)
    assert game.view(1)["lastMove"] == {"seat": 0, "cell": 5, "touched": [0, 2, 8, 10, 15]}
    assert game.events(None)[0]["flipped"] == [0, 8, 10, 15]


def test_a_square_scores_6_and_its_cells_are_recycled_by_seed_turn_and_cell():
    game = play(position(A_SQUARE, seed="s7", turn=9), 0)
    assert (figures(game), game.scores) == ([("square", [10, 11, 14, 15], 6)], [6, 0])
    wall = game.view(0)["cells"]
    assert [wall[c] for c in (10, 11, 14, 15)] == [
        sha(f"s7:9:{c}")[0] % 2 for c in (10, 11, 14, 15)
    ]


def test_seat_1_plays_and_scores_in_its_own_colour():
    game = position(A_SQUARE.translate(str.maketrans("XO", "OX")), turn=2)
    assert play(game, 0).scores == [0, 6]


def test_a_diamond_scores_8_around_a_cat_of_the_other_colour_which_is_not_recycled():
    game = position("""
        O X O X
        X O O O
        O O O O
        O O O O
    """)
    assert game.preview(0, {"cell": 3})["cells"] == cells("""
        O ? O O
        ? O ? O
        O ? O O
        X O O O
    """)
    assert figures(play(game, 3)) == [("diamond", [1, 4, 6, 9], 8)]


def test_a_plus_is_a_cross_for_12_and_outranks_the_figures_that_it_overlaps():
    assert figures(play(position(A_PLUS), 0)) == [("cross", [1, 4, 5, 6, 9], 12)]


def test_a_cell_and_its_corner_neighbours_are_a_cross_too():
    game = position("""
        X O O O
        O O O X
        O O O O
        O X O O
    """)
    assert figures(play(game, 0)) == [("cross", [5, 7, 10, 13, 15], 12)]


def test_a_figure_needs_a_touched_cell_though_it_need_not_have_changed():
    wall = """
        O X O X
        O O O O
        X X O O
        X X O O
    """
    assert figures(play(position(wall), 1)) == []
    assert figures(play(position(wall), 3)) == [("square", [8, 9, 12, 13], 6)]


def test_the_opponent_scores_nothing_on_your_move():
    assert play(position(LONE_CAT), 0).scores == [0, 0]


def test_of_equal_figures_that_overlap_the_lower_cell_list_is_accepted():
    game = position("""
        X O O O
        O O O O
        O X O X
        O X X O
    """)
    assert figures(play(game, 0)) == [("square", [9, 10, 13, 14], 6)]


def test_figures_that_share_no_cell_all_score_highest_first():
    game = play(position("X " * 16), 0)
    assert figures(game) == [("cross", [1, 4, 5, 6, 9], 12), ("square", [10, 11, 14, 15], 6)]
    assert game.scores == [18, 0]


def test_a_figure_made_by_recycling_scores_nothing():
    seed = next(
        seed
        for seed in range(999)
        if not any(sha(f"{seed}:1:{cell}")[0] % 2 for cell in (10, 11, 14, 15))
    )
    game = play(position(A_SQUARE, seed=seed), 0)
    assert [game.view(0)["cells"][cell] for cell in (10, 11, 14, 15)] == [0] * 4
    assert game.scores == [6, 0]


def test_you_play_only_your_own_cat_and_pass_only_without_one():
    assert refusal(position(LONE_CAT), {"cell": 1}) == "not_your_cat"
    assert refusal(position(LONE_CAT), {"pass": True}) == "must_move"
    catless = position("O " * 16)
    assert catless.valid_moves(0) == [{"pass": True}]
    assert catless.play(0, {"pass": True, "note": 1}) == {"pass": True}
    assert catless.to_move == (1,)


@pytest.mark.parametrize(
    "move",
    [{}, {"pass": 1}, {"pass": False}, *({"cell": c} for c in (-1, 16, True, 0.0, "0", None, [0]))],
)
def test_what_has_no_form_of_a_move_is_malformed(move):
    assert refusal(position(LONE_CAT), move) == "malformed"


def test_a_timeout_passes_the_turn_and_clears_the_last_figures():
    game = play(position(A_SQUARE), 0)
    wall = game.view(0)["cells"]
    game.skip(1)
    view = game.view(0)
    assert (view["turn"], view["cells"], view["lastFigures"], view["lastMove"]) == (
        3,
        wall,
        [],
        None,
    )


@pytest.mark.parametrize("target", [60, 100])
def test_reaching_the_target_wins_and_the_turn_keeps_its_number(target):
    game = play(position(A_SQUARE, target=target, scores=(target - 6, 10), turn=31), 0)
    assert game.result.as_json() == {"ranks": [1, 2], "scores": [target, 10], "reason": "target"}
    assert (game.turn_number, game.view(0)["toMove"]) == (31, None)


def test_the_move_that_reaches_70_scores_by_the_old_rules_and_announces_spin_cycle_once():
    assert not play(position(A_SQUARE, scores=(63, 0)), 0).view(0)["finalPhase"]
    game = play(position(A_SQUARE, scores=(64, 0)), 0)
    view = game.view(None)
    assert (view["finalPhase"], view["scores"], view["target"]) == (True, [70, 0], 100)
    assert [(figure["name"], figure["points"]) for figure in view["figures"]] == [("cross", 10)]
    assert [event["flag"] for event in game.events(1) if "flag" in event] == [
        "finalPhaseAnnouncing"
    ]
    game.skip(1)
    assert not any("flag" in event for event in game.events(1))
    assert engine.load(game.dump()).view(1)["finalPhase"]


def test_in_spin_cycle_only_crosses_are_figures_and_they_score_10():
    spinning = {"final_phase": True, "scores": (0, 70)}
    assert figures(play(position(A_SQUARE, **spinning), 0)) == []
    assert figures(play(position(A_PLUS, **spinning), 0)) == [("cross", [1, 4, 5, 6, 9], 10)]


def test_the_short_game_has_no_spin_cycle_even_if_its_last_move_passes_70():
    view = play(position(A_PLUS, target=60, scores=(59, 0)), 0).view(0)
    assert (view["scores"], view["finalPhase"], view["spinCycleAt"]) == ([71, 0], False, None)


@pytest.mark.parametrize(("scores", "ranks"), [((6, 8), [2, 1]), ((6, 6), [1, 1])])
def test_in_version_1_twenty_scoreless_turns_in_a_row_end_the_game_on_points(scores, ranks):
    game = position(LONE_CAT, version=1, scores=scores)
    for turn in range(19):
        game.skip(turn % 2)
    assert (game.result, game.view(0)["scorelessTurnsLeft"]) == (None, 1)
    game.skip(1)
    assert (game.result.ranks, game.result.reason, game.turn_number) == (ranks, "limit", 20)


def test_a_score_restarts_the_twenty():
    assert play(position(A_SQUARE, version=1, scoreless=19), 0).view(0)["scorelessTurnsLeft"] == 20


@pytest.mark.parametrize(("version", "scores"), [(1, [0, 0]), (2, [0, 5]), (None, [0, 5])])
def test_seat_1_has_a_head_start_from_version_2(version, scores):
    assert engine.new_game("laundry", rules_version=version).scores == scores


def test_the_cat_just_handed_over_is_barred_for_one_turn():
    game = play(position(LONE_CAT), 0)
    assert game.view(None)["barred"] == 0
    assert {"cell": 0} not in game.valid_moves(1)
    assert refusal(game, {"cell": 0}) == "just_handed"
    assert refusal(engine.load(game.dump()), {"cell": 0}) == "just_handed"
    game.skip(1)
    assert game.view(None)["barred"] is None
    game.skip(0)
    assert {"cell": 0} in game.valid_moves(1)


def test_version_1_bars_no_cat_and_its_view_says_nothing_of_it():
    game = play(position(LONE_CAT, version=1), 0)
    assert {"cell": 0} in game.valid_moves(1)
    assert not {"barred", "newLoadIn"} & game.view(0).keys()


def test_a_seats_only_cat_is_not_barred():
    recycled = (1, 4, 5, 6, 9, 10, 11, 14, 15)
    seed = next(s for s in range(9999) if not any(sha(f"{s}:1:{c}")[0] % 2 for c in recycled))
    game = position("X " * 16, seed=seed)
    assert game.preview(0, {"cell": 0})["barred"] is None
    assert play(game, 0).valid_moves(1) == [{"cell": 0}]
    assert game.view(1)["barred"] is None


def test_no_cat_is_barred_once_the_game_is_over():
    game = play(position(LONE_CAT), 0)
    game.resign(1)
    assert game.view(0)["barred"] is None


@pytest.mark.parametrize("sixth", [{"move": {"cell": 1}}, {"timeout": True}])
def test_the_sixth_scoreless_turn_ends_with_a_new_load(sixth):
    game, counts = position("X O X X" + " X" * 12, seed="s3", scores=(6, 8)), []
    for turn in range(5):
        game.skip(turn % 2)
        counts.append(game.view(0)["newLoadIn"])
    assert counts == [5, 4, 3, 2, 1]
    assert game.preview(1, {"cell": 1})["cells"] == [None] * 16
    engine.apply_actions(game, [{"seat": 1, **sixth}])
    lowest = sorted(range(16), key=lambda cell: sha(f"s3:load:6:{cell}"))[:8]
    view = game.view(0)
    assert view["cells"] == [int(cell not in lowest) for cell in range(16)]
    assert (view["newLoadIn"], view["barred"], view["scores"]) == (6, None, [6, 8])
    assert game.events(None)[-1] == {"type": "new_load", "cells": view["cells"]}
    assert "new load" in game.history(0)[-1]


def test_a_score_puts_off_the_new_load():
    game = play(position(A_SQUARE, scoreless=5), 0)
    assert game.view(0)["newLoadIn"] == 6
    assert "new_load" not in [event["type"] for event in game.events(None)]


def test_only_turn_200_ends_a_scoreless_game_and_it_brings_no_load():
    game = position(LONE_CAT, turn=171)
    while game.to_move:
        wall = game.view(0)["cells"]
        game.skip(game.to_move[0])
    assert (game.turn_number, game.result.reason, game.view(0)["cells"]) == (200, "limit", wall)


def test_turn_200_is_the_last():
    game = play(position(A_SQUARE, turn=199), 0)
    assert game.result is None
    game.skip(1)
    assert (game.result.ranks, game.result.reason, game.turn_number) == ([1, 2], "limit", 200)


def test_a_seat_that_resigns_loses_whatever_the_score():
    game = play(position(A_SQUARE), 0)
    game.resign(0)
    assert game.result.as_json() == {"ranks": [2, 1], "scores": [6, 0], "reason": "resignation"}


@pytest.mark.parametrize("target", [70, "100", 100.0, True, None, [60]])
def test_the_target_is_100_or_60(target):
    with pytest.raises(ValueError, match="target"):
        engine.new_game("laundry", target=target)
