"""Anchor, Overwrite, Mirror and Sandwich."""

import pytest

from tests.engine.ultimate.diagrams import Table, X, diagram


@pytest.mark.parametrize("before", [".", "X", "X!", "X~"])
def test_anchor_takes_an_empty_cell_or_ones_own_piece_and_nothing_beside_it(before):
    assert Table(f"{before} X").play("anchor A1").board() == diagram("X@ X")


@pytest.mark.parametrize(
    ("before", "code"),
    [
        ("O", "occupied"),
        ("O!", "occupied"),
        ("O~", "occupied"),
        ("X@", "protected"),
        ("#", "protected"),
    ],
)
def test_anchor_refuses_anything_else(before, code):
    assert Table(before).refusal("anchor A1") == code


def test_overwrite_takes_an_enemy_marker_and_anchors_it():
    table = Table("X O X").play("overwrite B1")
    assert table.board() == diagram("X X@ X")
    assert table["macros"][0] == X


@pytest.mark.parametrize("before", [".", "X", "X@", "X!", "X~"])
def test_overwrite_needs_an_enemy(before):
    assert Table(before).refusal("overwrite A1") == "not_enemy"


@pytest.mark.parametrize("before", ["O@", "#"])
def test_overwrite_spares_what_is_protected(before):
    assert Table(before).refusal("overwrite A1") == "protected"


def test_mirror_fills_a_cell_and_its_opposite():
    assert Table().play("mirror C4").board() == diagram("""
        . . . | . . . | . . .
        . . . | . . . | . . .
        . . . | . . . | . . .
        ------+-------+------
        . . X | . . . | . . .
        . . . | . . . | . . .
        . . . | . . . | X . .
    """)


def test_mirror_needs_its_far_cell_empty_open_and_outside_dead_zones():
    table = Table("O O O | X X~").play("timeout", "emp H2")
    assert table.refusal("mirror I8") == "sealed"
    assert table.refusal("mirror F9") == "occupied"
    assert table.refusal("mirror E9") == "occupied"
    assert table.refusal("mirror A9") == "dead_zone"


@pytest.mark.parametrize(("players", "centre"), [(2, "E5"), (4, "N14")])
def test_mirror_on_the_centre_is_ascension(players, centre):
    table = Table(players=players).play(f"mirror {centre}")
    assert [cell for cell in table["cells"] if cell] == [{"seat": X, "anchored": True}]


def test_mirror_is_listed_from_both_ends():
    assert [move["cell"] for move in Table("O").listed("mirror")] == list(range(1, 80))


def test_sandwich_flips_every_bracketed_ray_across_macro_borders():
    table = Table("""
        . X . | X . . | .
        . . O | O . . | .
        X O O | . O O | .
        ------+-------+--
        . . . | O O . | .
        . . . | . . X | .
    """).play("sandwich D3")
    assert table.board() == diagram("""
        . X . | X . . | .
        . . X | X . . | .
        X X X | X O O | .
        ------+-------+--
        . . . | O X . | .
        . . . | . . X | .
    """)
    assert table.events("flip")[0]["cells"] == table.cells("C2 D2 B3 C3 E4")


def test_sandwich_runs_over_any_mix_of_enemies_disarming_baits_and_removing_decoys():
    table = Table(". O! Δ~ | Δ X!", players=3).play("sandwich A1")
    assert table.board() == diagram("X X . | X X!")


@pytest.mark.parametrize(
    "row",
    [
        ". X .",
        ". O . | X",
        ". O X~",
        ". O X~ | X",
        ". O X@",
        ". O@ X",
        ". O # | X",
        ". . . | . . . | . X O",
        ". O O | X X X",
        ". O O | O O O | X",
    ],
    ids=[
        "no enemy",
        "a gap",
        "closed by a decoy",
        "over ones own decoy",
        "closed by an anchor",
        "over an anchor",
        "over a wall",
        "wrapping",
        "closed in a sealed macro",
        "through a sealed macro",
    ],
)
def test_sandwich_needs_a_ray_that_counts(row):
    assert Table(row).refusal("sandwich A1") == "no_bracket"


def test_sandwich_starts_from_an_empty_cell():
    assert Table("X~ O X").refusal("sandwich A1") == "occupied"


def test_a_sandwich_ray_may_run_into_a_dead_zone():
    table = Table(". . . | O X").play("timeout", "emp E2", "sandwich C1")
    assert table.board() == diagram(". . X | X X")
