import pytest

from tests.engine.ultimate.diagrams import SQUARE, TRIANGLE, O, Table, X, diagram, with_macros


def test_a_standard_move_puts_a_marker_in_any_open_macro():
    table = Table().play("A1", "E2", "C3")
    assert table.board() == diagram("""
        X . . | . . .
        . . . | . O .
        . . X | . . .
    """)
    assert (table["turn"], table["toMove"]) == (4, O)


@pytest.mark.parametrize("cell", ["A1", "B1", "C1", "A2", "B2"])
def test_a_standard_move_needs_a_cell_that_is_free(cell):
    table = Table("""
        X  O  #
        O@ X! .
    """)
    assert table.refusal(cell) == "occupied"


def test_a_standard_move_may_replace_ones_own_decoy():
    assert Table("X~").play("A1").board() == diagram("X")


@pytest.mark.parametrize("gap", ["B1", "A2", "B2"], ids=["row", "column", "diagonal"])
def test_three_in_a_line_claim_a_macro(gap):
    table = Table("""
        X . X
        . . O
        X O .
    """).play(gap)
    assert table["macros"][0] == X
    assert table["scores"] == [1, 0]
    assert table.events("claim") == [{"type": "claim", "seat": X, "macro": 0}]


def test_a_line_across_a_border_claims_nothing():
    assert Table(". X X | .").play("D1")["macros"] == [None] * 9


def test_anchors_and_baits_count_in_a_line_but_decoys_do_not():
    assert Table("X@ X! .").play("C1")["macros"][0] == X
    assert Table("X@ X~ .").play("C1")["macros"][0] is None


def test_a_sealed_macro_takes_no_move():
    assert Table("O O O").refusal("A2") == "sealed"


def test_a_full_macro_with_no_line_closes():
    table = Table("""
        X O X
        X # O
        O X .
    """).play("C3")
    assert (table["macros"][0], table["scores"]) == ("closed", [0, 0])
    assert table.events("closed") == [{"type": "closed", "macro": 0}]


def test_a_decoy_keeps_a_full_macro_open():
    table = Table("""
        X O X
        X # O~
        O X .
    """).play("C3")
    assert table["macros"][0] is None


def test_sealing_removes_decoys_and_disarms_baits_in_that_macro_alone():
    table = Table("""
        X  X! .  | O~
        O~ O! X~ | O!
    """).play("C1")
    assert table.board() == diagram("""
        X  X  X  | O~
        .  O  .  | O!
    """)


def test_nine_walls_close_a_macro_from_the_start():
    table = Table(walls=[0, 1, 2, 9, 10, 11, 18, 19, 20])
    assert table["macros"] == ["closed"] + [None] * 8


def test_when_a_move_lines_up_two_seats_the_mover_claims():
    table = Table("""
        . X .
        X O X
        O . O
    """).play("timeout", "push B1 down")
    assert table.board() == diagram("""
        . . .
        X X X
        O O O
    """)
    assert table["macros"][0] == O


def test_rival_lines_go_to_the_first_seat_after_the_mover():
    table = Table(
        """
        . X .
        X Δ X
        Δ . Δ
        """,
        players=3,
    ).play("timeout", "push B1 down")
    assert table["macros"][0] == TRIANGLE


def test_three_macros_in_a_row_score_three_more_and_play_goes_on():
    table = with_macros("""
        X X x
        O . .
    """).play("I1")
    assert table["scores"] == [6, 1]
    assert table["lines"] == [{"seat": X, "macros": [0, 1, 2]}]
    assert table.events("line") == [{"type": "line", "seat": X, "macros": [0, 1, 2]}]
    assert table.game.result is None


def test_overlapping_lines_all_count_but_none_wraps_or_skips():
    table = with_macros(
        """
        X X X X . O
        O O . O . O
        . . Δ . . .
        . Δ . . . O
        Δ . . . . .
        """,
        players=3,
    )
    assert table["scores"] == [4 + 2 * 3, 6, 3 + 3]


def test_the_game_ends_when_every_macro_is_sealed_and_its_last_turn_keeps_its_number():
    table = with_macros("""
        x O O
        O X #
        X O #
    """).play("C1")
    assert table.game.result.as_json() == {"ranks": [2, 1], "scores": [3, 4], "reason": "board"}
    assert (table["turn"], table["toMove"], table["sentenceChoices"]) == (1, None, None)


def test_equal_scores_share_a_rank():
    table = with_macros("x O # # # #\n" + "# # # # # #\n" * 5, players=3).play("C1")
    assert table.game.result.ranks == [1, 1, 3]


def test_resigning_a_game_for_two_ends_it_whatever_the_score():
    table = with_macros("O O O")
    table.game.resign(O)
    assert table.game.result.as_json() == {
        "ranks": [1, 2],
        "scores": [0, 6],
        "reason": "resignation",
    }
    assert table["turn"] == 1


def test_the_markers_of_a_seat_that_is_out_stay_and_its_turns_are_numbered():
    table = Table("O", players=3)
    table.game.resign(O)
    assert (table["turn"], table["toMove"], table["out"]) == (1, X, [O])
    table.play("B1")
    assert (table["turn"], table["toMove"]) == (3, TRIANGLE)
    assert table.board() == diagram("O X")


def test_resigning_on_turn_passes_it_and_ends_a_relay():
    table = Table(players=4).play("placement A1")
    table.game.resign(SQUARE)
    assert table["relay"] == {"macro": 0, "movesRemaining": 3}
    table.game.resign(O)
    assert (table["turn"], table["toMove"], table["relay"]) == (3, TRIANGLE, None)


def test_the_nuke_of_a_seat_that_is_out_still_goes_off():
    table = Table("O Δ", players=3).play("nuke A1")
    table.game.resign(X)
    table.play("D1", "E1")
    assert table.board() == diagram(". . . | O Δ")
    assert (table["turn"], table["toMove"]) == (5, O)


def test_the_first_to_leave_ranks_last():
    game = with_macros("Δ Δ Δ", players=4).game
    for seat in (TRIANGLE, X, SQUARE):
        game.resign(seat)
    assert (game.result.ranks, game.result.reason) == ([3, 1, 4, 2], "resignation")


def test_a_seat_that_is_out_ranks_below_those_who_finish():
    table = with_macros("x O O O # #\n" + "# # # # # #\n" * 5, players=3)
    table.game.resign(O)
    assert table.play("C1").game.result.as_json() == {
        "ranks": [1, 3, 2],
        "scores": [1, 6, 0],
        "reason": "board",
    }
