import gc
from random import Random

import pytest

import engine
from engine.bots import lookahead
from engine.bots.lookahead import PROVED, Lookahead
from engine.bots.thinking import WIN, Budget, problem_in
from engine.bots.weighing import weigh
from tests.engine.ultimate.diagrams import with_macros


def midgame(form, seed):
    game = engine.new_game(engine.forms[form].game, seed=seed, **engine.forms[form].options)
    while game.turn_number < 7:
        game.play(game.to_move[0], engine.bot("level-4", seed)(game.turn(game.to_move[0])))
    seat = game.to_move[0]
    state = game.rules.imagine(game.view(seat), seat, Random(0))
    return game.rules, state, seat, game.rules.search_plan(game.view(seat), seat)


def minimax(rules, state, seat, move, depth, mover):
    """With no pruning and no memory."""
    after = rules.advance(state, mover, move)
    if result := rules.result(after):
        return WIN * (result.ranks[1 - seat] - result.ranks[seat])
    (following,) = rules.to_move(after)
    depth -= rules.actions_remaining(state) - rules.actions_remaining(after) * (following == mover)
    if depth <= 0:
        return rules.appraise(after, seat)
    replies = rules.continuations(after, following)
    worths = [minimax(rules, after, seat, reply, depth, following) for reply in replies]
    return max(worths) if following == seat else min(worths)


@pytest.mark.parametrize("kept_states", [5, 10_000])
@pytest.mark.parametrize("form", ["classic", "tactics"])
def test_pruning_and_memory_change_no_worth(form, kept_states, monkeypatch):
    monkeypatch.setattr(lookahead, "MOST_KEPT_STATES", kept_states)
    rules, state, seat, plan = midgame(form, seed=kept_states)
    search = Lookahead(rules, seat, plan, Budget.of_positions(10**6))
    moves = rules.continuations(state, seat)[:2]
    branches = [search.sprout(state, seat, move) for move in moves]
    for depth in (2, 3, 4):
        for move, branch in zip(moves, branches, strict=True):
            truth = minimax(rules, state, seat, move, depth, seat)
            actions = rules.actions_remaining(state)
            assert abs(truth) < PROVED
            assert search.follow(branch, depth, actions, floor=truth + 0.01) <= truth + 0.01
            assert search.follow(branch, depth, actions) == pytest.approx(truth)


def test_a_selective_search_reaches_the_same_depth_with_fewer_positions():
    rules, state, seat, plan = midgame("classic", seed=1)
    counts = []
    for is_selective in (False, True):
        budget = Budget.of_positions(10**6)
        search = Lookahead(rules, seat, plan, budget)
        if is_selective:
            search.be_selective()
        branch = search.sprout(state, seat, rules.continuations(state, seat)[0])
        for depth in range(2, 7):
            search.follow(branch, depth, actions=1)
        counts.append(budget.positions)
    assert counts[1] < 0.75 * counts[0]


def test_a_move_that_allows_a_forced_loss_weighs_less_than_any_other():
    table = with_macros("O O o", variant="classic").play("timeout", "E5")
    problem = problem_in(table.game.turn(table.seat), seed=0)
    weighing = weigh(problem, problem.moves, positions=600)
    losing = {m["cell"] for m, w in zip(problem.moves, weighing.worths, strict=True) if w < -1}
    assert losing >= set(table.cells("D4 E4 F4"))
    assert weighing.best_worth == max(weighing.worths) > -1


def test_weighing_has_an_answer_on_the_smallest_budget():
    problem = problem_in(engine.new_game("ultimate").turn(0), seed=0)
    assert len(weigh(problem, problem.moves[-2:], positions=1).worths) == 2


@pytest.mark.parametrize("was_on", [True, False])
def test_a_search_leaves_the_garbage_collector_as_it_was_and_no_work_for_it(was_on):
    turn, bot = engine.new_game("ultimate", variant="classic").turn(0), engine.bot("level-7")
    bot(turn)
    gc.collect(1)
    (gc.enable if was_on else gc.disable)()
    try:
        bot(turn)
        assert gc.isenabled() == was_on
        assert gc.collect(1) < 50
    finally:
        gc.enable()
