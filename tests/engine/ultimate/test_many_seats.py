"""How `strong` weighs specials among three or four."""

from random import Random

import pytest

from engine.bots.thinking import OPENING_TURNS
from engine.ultimate.strategy.appraisal import judge_of
from tests.engine.ultimate.diagrams import O, Table, X, with_macros
from tests.engine.ultimate.test_strategy import NO_USES, RULES, state_of, strong_move

FOUR_LINES_AT_STAKE = """
    O O O | O O O | O O . | O O O | O O O
    . . . | . . . | # # # | . . . | . . .
    . . . | . . . | # . # | . . . | . . .
    ------+-------+-------+-------+------
    . . . | . . . | O O O
    . . . | . . . | . . .
    . . . | . . . | . . .
    ------+-------+-------+-------+------
    . . . | . . . | O O O
"""
ONE_POINT_AT_STAKE = """
    # # # | # # # | O O . | # # #
    # # # | # # # | # # # | # # #
    # # # | # # # | # . # | # # #
"""


def past_the_opening(drawing, players=3, **uses):
    """In the opening, chance lifts some moves on purpose."""
    table = Table(drawing, players, uses=NO_USES | uses)
    return table.play(*["timeout"] * OPENING_TURNS * players)


def shortlist_of(table):
    return RULES.shortlist(state_of(table.game), X, table.game.valid_moves(X), Random(0))


def expected_reply(table):
    return RULES.continuations(state_of(table.game), table.seat)[0]


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize("tactical", [0, 1])
def test_it_anchors_a_block_only_if_a_rival_could_overwrite_it(players, tactical):
    table = past_the_opening(FOUR_LINES_AT_STAKE, players, utility=1, tactical=tactical)
    move = strong_move(table, nodes=200)
    assert move["cell"] == table.cell("I1")
    assert (move["type"] == "anchor") == bool(tactical)


def test_it_weighs_anchoring_a_block_that_it_has_already_made():
    table = past_the_opening(FOUR_LINES_AT_STAKE, utility=1, tactical=1)
    table.play("I1", "timeout", "timeout")
    assert table.move("anchor I1") in shortlist_of(table)


def test_a_loose_block_is_worth_less_while_the_rival_who_would_take_it_has_a_use():
    def lead(block, tactical):
        drawing = FOUR_LINES_AT_STAKE.replace("O O .", f"O O {block}")
        return RULES.appraise(state_of(past_the_opening(drawing, tactical=tactical).game), X)

    assert lead("X", tactical=1) < lead("X@", tactical=1)
    assert lead("X", tactical=0) == lead("X@", tactical=0)


def test_a_rival_is_expected_to_overwrite_only_where_that_repays_the_use():
    much, little = (
        past_the_opening(drawing, tactical=1).play("I1")
        for drawing in (FOUR_LINES_AT_STAKE, ONE_POINT_AT_STAKE)
    )
    assert expected_reply(much) == much.move("overwrite I1")
    assert expected_reply(little)["type"] == "standard"


@pytest.mark.parametrize("strike", ["emp H2", "nuke H2"])
def test_no_overwrite_is_expected_in_a_dead_zone_or_under_a_nuke(strike):
    blocked = FOUR_LINES_AT_STAKE.replace("O O .", "O O X")
    table = past_the_opening(blocked, utility=1, tactical=1, spectacle=1).play(strike)
    assert table.seat == O
    assert expected_reply(table)["type"] == "standard"


def test_it_weighs_a_mirror_whose_cells_are_not_the_best_of_their_macros():
    # The edges B1 and Q18 are the only empty cells that lie opposite each other.
    rows = ["# " * 18] * 18
    rows[:3] = [row + " #" * 12 for row in (". . . # # #", ". . # # . #", ". # # # # #")]
    rows[15:] = ["# " * 15 + row for row in (". # #", ". # #", "# . #")]
    table = past_the_opening("\n".join(rows), tactical=1)
    assert table.move("mirror B1") in shortlist_of(table)


def test_it_weighs_a_push_in_a_macro_that_is_not_among_its_best_for_a_marker():
    rows = ["X X . " * 5 + "X X O", ". . . " * 5 + "# # X", ". . . " * 5 + "# . #"]
    # O's marker is pushed over the edge, to the one empty cell of the bottom row.
    rows += [*["# " * 18] * 14, "# " * 17 + "."]
    table = past_the_opening("\n".join(rows), tactical=1)
    assert table.move("push R2 up") in shortlist_of(table)


@pytest.mark.parametrize("tier", NO_USES)
def test_a_use_is_worth_little_when_few_turns_are_left_for_it(tier):
    def worth_of_a_fourth_use(macros):
        tables = (with_macros(macros, players=3, uses=NO_USES | {tier: uses}) for uses in (3, 4))
        fewer, more = (judge_of(3).points(state_of(table.game))[X] for table in tables)
        return more - fewer

    last_macro = "\n".join([". # # # # #", *["# # # # # #"] * 5])
    assert 0 < worth_of_a_fourth_use(last_macro) < worth_of_a_fourth_use(".") / 8


def test_among_four_it_keeps_its_baits_for_later_than_an_empty_board():
    table = Table(players=4, uses={"utility": 0}).play(*["timeout"] * OPENING_TURNS)
    assert strong_move(table, nodes=200)["type"] == "standard"
