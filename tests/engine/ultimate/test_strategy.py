"""What the bots know of Ultimate with specials: the moves that they try, and their appraisal."""

from math import prod
from random import Random

import pytest

import engine
from engine.ultimate.grid import triples
from engine.ultimate.reading import KINDS
from engine.ultimate.strategy import many_seats, two_seats
from engine.ultimate.strategy.odds import MacroOdds
from engine.ultimate.strategy.survey import Surveyor
from tests.engine.ultimate.diagrams import Table, with_macros
from tests.engine.ultimate.test_wild_games import positions

RULES = engine.games["ultimate"]
NO_USES = {"utility": 0, "tactical": 0, "spectacle": 0}


def state_of(game):
    return RULES.load_state(game.dump()["state"], game.setup)


def strong_move(table, nodes=600):
    return engine.bot("strong", nodes=nodes)(table.game.turn(table.seat))


@pytest.mark.parametrize("players", [2, 3])
def test_every_kind_is_shortlisted_and_every_move_tried_is_valid_and_free(players):
    kinds = set()
    for game, seat in positions(players):
        state, moves = state_of(game), [m for m in game.valid_moves(seat) if "pay" not in m]
        likely = RULES.shortlist(state, seat, moves, Random(0))
        kinds |= {move["type"] for move in likely}
        for move in [*likely, *RULES.continuations(state, seat)]:
            after = RULES.play(state, seat, move).state
            assert after == RULES.advance(state, seat, move)
            assert after.blocks == after.with_board(after.cells, after.macros).blocks
    assert kinds == set(KINDS)


def test_a_shortlist_keeps_to_the_moves_that_it_is_given():
    table = Table("X X")
    given = [table.move("I9"), table.move("bait H8")]
    likely = RULES.shortlist(state_of(table.game), 0, given, Random(0))
    assert likely
    assert all(move in given for move in likely)


def test_one_seats_lead_is_the_others_loss():
    for game, _ in positions(2):
        state = state_of(game)
        assert RULES.appraise(state, 0) == -RULES.appraise(state, 1)


def test_a_survey_gives_the_expected_points_whichever_came_before_it():
    states = [state_of(game) for game, _ in positions(3)]
    grid = states[0].terms.grid
    odds = MacroOdds(3, lambda block: [block % 7 / 7, block % 11 / 11, block % 13 / 13], 0.3)
    running = Surveyor(grid, 3, odds)
    for state in reversed(states):
        survey = running.survey(state.blocks)
        assert survey == Surveyor(grid, 3, odds).survey(state.blocks)
        for own, points in zip(survey.odds, survey.points, strict=True):
            lines = sum(prod(own[macro] for macro in line) for line in triples(grid.side))
            assert points == pytest.approx(sum(own) + 3 * lines)


@pytest.mark.parametrize(("module", "players"), [(two_seats, 2), (many_seats, 4)])
def test_other_weights_can_be_tried_without_changing_the_bots(module, players):
    state = state_of(Table("X X", players).game)
    doubled = module.appraiser(module.WEIGHTS._replace(scale=2 * module.WEIGHTS.scale))
    assert doubled(state, 0) == pytest.approx(2 * RULES.appraise(state, 0))
    assert doubled(state, 0) > 0


def test_its_dictator_sends_the_prisoner_away_from_the_macro_that_is_at_stake():
    # The listed sentence names the top left macro, which is just where O needs to play.
    table = Table(
        """
        . . . | X X X | X X X
        . X . | . . . | . . .
        . . . | . . . | . . .
        ------+-------+------
        # # # | O O O | O O O
        # # # | . . . | . . .
        # # # | . . . | . . .
        ------+-------+------
        O O O | # # # | # # #
        . . . | # # # | # . #
        . . . | # # # | # # #
        """,
        uses=NO_USES | {"utility": 1},
    )
    move = strong_move(table)
    assert (move["type"], move["sentences"]) == ("dictator", {"1": [8]})


def test_a_nuke_is_expected_to_be_defused():
    table = with_macros("X X x\nO O #\nO # .", uses={"utility": 1, "tactical": 0, "spectacle": 1})
    table.play("timeout", "nuke H2")
    likely = RULES.continuations(state_of(table.game), 0)
    assert table.move("emp H2", macro=2) in likely


def test_a_prisoner_is_expected_to_answer_with_a_special_that_no_sentence_binds():
    table = with_macros("X X x", uses=NO_USES | {"utility": 1, "tactical": 4})
    table.play("dictator E5", sentences={"1": [8]})
    replies = RULES.continuations(state_of(table.game), 1)
    answers = [move for move in replies if table.grid.macro_of[move["cell"]] == 2]
    assert answers
    assert {move["type"] for move in answers} <= {"overwrite", "bait"}


def test_of_all_pushes_it_weighs_the_one_that_claims_a_macro():
    table = Table("X X . | O . .\n. . X | . O .", uses=NO_USES | {"tactical": 1})
    likely = RULES.shortlist(state_of(table.game), 0, table.game.valid_moves(0), Random(0))
    assert table.move("push C2 up") in likely


@pytest.mark.parametrize("players", [3, 4])
def test_among_several_it_takes_the_macro_that_makes_a_line(players):
    side = 3 * players - 3
    rows = ["X X x", "#", "# # x", *"#" * (side - 3)]
    closed = "\n".join(row + " #" * (side - len(row.split())) for row in rows)
    table = with_macros(closed, players=players, uses=NO_USES)
    assert strong_move(table, nodes=200) == table.move("I1")
