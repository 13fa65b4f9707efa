"""How `strong` plays and a review judges version 1, where twenty scoreless turns end the game."""

from functools import cache

import engine
from engine.laundry.constants import TURN_LIMIT
from engine.laundry.evaluation import best_score
from engine.laundry.turns import resolve
from engine.laundry.wall import CELLS, WHOLE_WALL, cells_in
from engine.review.findings import finding_for
from tests.engine.laundry.diagrams import position

WALLS = range(1, WHOLE_WALL, 3)


def at(cats, turn=41, **fields):
    diagram = " ".join("X" if cats >> cell & 1 else "O" for cell in CELLS)
    return position(diagram, version=1, turn=turn, **fields)


def choice(cats, nodes=None, **fields):
    """By default with a position for each move, and so none to search with."""
    game = at(cats, **fields)
    return engine.bot("strong", nodes=nodes or cats.bit_count())(game.turn(0))["cell"]


def scoreless_moves(cats):
    washes = {cell: resolve(cats, cell, False) for cell in cells_in(cats)}
    return {cell: left ^ WHOLE_WALL for cell, (left, figures) in washes.items() if not figures}


@cache
def stalls(cats, turns):
    """The moves after which the opponent can't score in the turns that are left."""
    return [cell for cell, theirs in scoreless_moves(cats).items() if is_stuck(theirs, turns - 1)]


def is_stuck(cats, turns):
    if not turns:
        return True
    replies = scoreless_moves(cats).values()
    return not best_score(cats, None, False) and all(
        turns == 1 or stalls(theirs, turns - 1) for theirs in replies
    )


def test_with_the_lead_it_runs_out_the_scoreless_turns_whenever_it_can():
    winnable = [cats for cats in WALLS[::9] if stalls(cats, 4)]
    assert len(winnable) > 20
    for cats in winnable:
        assert choice(cats, scores=(32, 30), scoreless=16) in stalls(cats, 4)


def test_when_it_cannot_force_a_figure_it_leaves_the_leader_a_way_to_go_wrong():
    def can_go_wrong(theirs):
        return any(best_score(ours, None, False) for ours in scoreless_moves(theirs).values())

    traps = 0
    for cats in WALLS:
        moves = scoreless_moves(cats)
        if is_stuck(cats, 4) and any(map(can_go_wrong, moves.values())):
            assert can_go_wrong(moves[choice(cats, scores=(24, 30), scoreless=16)])
            traps += 1
    assert traps > 5


def test_in_the_short_game_it_hands_over_no_winning_figure_if_it_can_help_it():
    chosen = 0
    for cats in WALLS:
        moves = scoreless_moves(cats)
        safe = [cell for cell, theirs in moves.items() if not best_score(theirs, None, False)]
        if safe and not best_score(cats, None, False):
            assert choice(cats, scores=(50, 54), target=60) in safe
            chosen += 1
    assert chosen > 10


def test_behind_on_its_last_turn_before_the_turn_limit_it_scores():
    can_score = [cats for cats in WALLS[::9] if best_score(cats, None, False)]
    assert len(can_score) > 100
    for cats in can_score:
        cell = choice(cats, nodes=200, turn=TURN_LIMIT - 1, scores=(28, 30))
        assert cell not in scoreless_moves(cats)


def test_a_review_says_that_handing_over_the_winning_figure_allowed_a_loss():
    cats, cell = next(
        (cats, cell)
        for cats in WALLS
        if not best_score(cats, None, False) and stalls(cats, 2)
        for cell in scoreless_moves(cats)
        if cell not in stalls(cats, 2)
    )
    game = at(cats, scores=(50, 54), target=60)
    finding = finding_for(game, {"seat": 0, "move": {"cell": cell}}, 41)
    assert finding["note"] == "allowed_loss"
    assert finding["label"]
