import pytest

from tests.engine.ultimate.diagrams import Table, diagram


def test_pieces_fall_to_the_edge_and_keep_their_state():
    table = Table("""
        . .  . | .  .
        X .  . | O! .
        . X~ . | .  O
    """).play("gravity up")
    assert table.board() == diagram("X X~ . | O! O")
    assert table.events("gravity")[0]["moved"] == [[9, 0], [12, 3], [19, 1], [22, 4]]


@pytest.mark.parametrize(
    ("direction", "lands"), [("up", "C1"), ("down", "C9"), ("left", "A2"), ("right", "I2")]
)
def test_gravity_pulls_any_of_four_ways(direction, lands):
    table = Table(". . .\n. . X").play(f"gravity {direction}")
    assert [cell for cell, seen in enumerate(table["cells"]) if seen] == [table.cell(lands)]


def test_depth_comes_before_lane_so_a_column_spreads_out_lower_lane_first():
    table = Table("""
        . . . | X
        . . . | O
        . . . | O!
        ------+---
        . . . | X!
    """).play("gravity up")
    assert table.board() == diagram(". X! O | X O!")


def test_a_piece_that_is_set_down_earlier_may_take_the_lane_of_a_later_one():
    table = Table("""
        X@ . .
        O  X .
    """).play("gravity up")
    assert table.board() == diagram("X@ O X")


def test_protected_cells_sealed_macros_and_dead_zones_stay_and_are_passed_over():
    table = Table("""
        O O O | . . . | #  .  .
        . X . | . X . | .  O@ .
        . . . | . . . | .  .  .
        ------+-------+--------
        X . . | . O . | .  .  .
    """).play("timeout", "emp E2", "gravity up")
    assert table.board() == diagram("""
        O O O | . . . | #  X  O
        . X . | . X . | .  O@ .
    """)


@pytest.mark.parametrize("first", ["X", "X@", "X!", "X~"])
@pytest.mark.parametrize("last", ["X", "X~"])
def test_a_piece_passes_over_a_cell_where_it_would_make_a_line_and_decoys_count(first, last):
    table = Table(f"""
        {first} X .
        .       . {last}
    """).play("gravity up")
    assert table.board() == diagram(f"{first} X . | {last}")


def test_a_piece_completes_a_line_when_every_free_cell_would():
    table = Table(
        """
        X@ X@ .
        #  X@ #
        #  X~ #
        """,
        walls=[cell for cell in range(81) if cell % 9 > 2 or cell > 26],
    ).play("gravity up")
    assert [row.split()[:3] for row in table.board()[:3]] == [
        ["X@", "X@", "X~"],
        ["#", "X@", "#"],
        ["#", ".", "#"],
    ]
    assert table["macros"][0] is None


def test_a_fall_can_close_a_macro():
    table = Table(
        """
        X@ O@ .
        #  #  #
        #  #  #
        -------
        .  .  X
        """,
        walls=[cell for cell in range(81) if cell % 9 > 2],
    ).play("gravity up")
    assert table["macros"][0] == "closed"


def test_gravity_needs_something_loose_even_if_it_stays_put():
    table = Table("X@ # . | O O O")
    assert table.refusal("gravity up") == "nothing_to_move"
    assert not table.listed("gravity")
    assert Table("O~").play("gravity up").board() == diagram("O~")
