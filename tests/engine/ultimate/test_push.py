import pytest

from tests.engine.ultimate.diagrams import O, Table, diagram


def test_push_moves_the_chain_as_far_as_the_first_empty_cell():
    table = Table("O X O | X . O").play("push B1 right")
    assert table.board() == diagram("O . X | O X O")
    assert table.events("push")[0]["moved"] == [[1, 2], [2, 3], [3, 4]]


def test_any_seats_piece_may_be_pushed_and_keeps_its_state_without_going_off():
    table = Table("O~ O! X! | X~").play("push A1 right")
    assert table.board() == diagram(". O~ O! | X! X~")


def test_push_wraps_around_a_row():
    table = Table("O X . | . . . | . . O").play("push B1 left")
    assert table.board() == diagram("X . . | . . . | . O O")


def test_push_wraps_around_a_column():
    assert Table("X").play("push A1 up").board() == diagram(".\n" * 8 + "X")


def test_a_push_can_hand_the_opponent_a_macro():
    assert Table(". . O | . O O").play("push C1 right")["macros"][1] == O


@pytest.mark.parametrize(
    ("row", "code"),
    [
        (". X", "empty_origin"),
        ("X@", "protected"),
        ("#", "protected"),
        ("X O O@", "chain_protected"),
        ("X #", "chain_protected"),
        ("X O X | O O O", "sealed"),
        ("X O X | O X O~ | X O X", "no_destination"),
    ],
)
def test_a_push_is_refused_whole(row, code):
    assert Table(row).refusal("push A1 right") == code


def test_a_push_cannot_end_on_an_empty_cell_of_a_sealed_macro():
    table = Table("""
        . . X | . . .
        . . . | O O O
    """)
    assert table.refusal("push C1 right") == "sealed"


def test_a_chain_may_run_into_a_dead_zone_but_not_start_there():
    table = Table(". . X | O").play("timeout", "emp E2")
    assert table.refusal("push D1 right") == "dead_zone"
    assert table.play("push C1 right").board() == diagram(". . . | X O")
