"""Puzzles, checked by a brute-force search that knows only the public `Game`."""

import json
from contextlib import suppress
from functools import cache
from itertools import islice

import pytest

import engine
from engine.catalogue import forms
from engine.puzzle.mining import MOST_POSITIONS, mine
from engine.puzzle.prover import OutOfPositions, Prover
from engine.puzzle.script import Unscriptable, branch_for, shortest_line, write_script
from engine.puzzle.self_play import play_out
from tests.support.proofs import wins_within


def is_forced(game, seat, turns):
    if game.result:
        return game.result.ranks[seat] < game.result.ranks[1 - seat]
    (mover,) = game.to_move
    if mover == seat and turns == 0:
        return False
    moves = sorted(game.valid_moves(mover), key=len, reverse=True)
    outcomes = (wins_after(game, seat, move, turns) for move in moves)
    return any(outcomes) if mover == seat else all(outcomes)


def wins_after(game, seat, move, turns):
    (mover,), after = game.to_move, game.copy()
    after.play(mover, move)
    return is_forced(after, seat, turns - (mover == seat and seat not in after.to_move))


@cache
def a_puzzle(name, turns, most_moves=99):
    """Few moves keep the brute force quick."""
    for number in range(1000):
        try:
            puzzle = mine(name, f"test-{number}", turns, min(MOST_POSITIONS[name][turns - 1], 3000))
        except OutOfPositions:
            continue
        if puzzle and len(puzzle.game.valid_moves(puzzle.seat)) <= most_moves:
            return puzzle
    raise AssertionError("Self-play gave no such puzzle.")


CHECKED = [
    ("classic", 1),
    ("classic", 2),
    ("classic", 3),
    ("laundry", 1),
    ("laundry", 2),
    ("ultimate", 1, 30),
    ("tactics", 1, 25),
    ("tactics", 2, 15),
]


@pytest.mark.parametrize("kind", CHECKED, ids=str)
def test_the_answers_are_every_quickest_win(kind):
    puzzle = a_puzzle(*kind)
    game, seat = puzzle.game, puzzle.seat
    moves = game.valid_moves(seat)
    assert puzzle.answers == [m for m in moves if wins_after(game, seat, m, puzzle.turns)]
    assert 0 < len(puzzle.answers) < len(moves)
    assert not is_forced(game, seat, puzzle.turns - 1)


@pytest.mark.parametrize("kind", CHECKED, ids=str)
def test_an_answer_holds_whatever_is_hidden(kind):
    puzzle = a_puzzle(*kind)
    for guess in range(3):
        game = engine.from_turn(puzzle.game.turn(puzzle.seat), seed=guess)
        assert wins_after(game, puzzle.seat, puzzle.answers[0], puzzle.turns)


@pytest.mark.parametrize("kind", CHECKED, ids=str)
def test_a_script_plays_through_to_a_win_against_the_longest_defence(kind):
    puzzle = a_puzzle(*kind)
    try:
        script = json.loads(json.dumps(write_script(puzzle, 50_000)))
    except Unscriptable:
        assert kind[0] != "classic"
        return
    assert [branch["move"] for branch in script[0]] == puzzle.answers
    game, seat, node, turns_used = engine.load(puzzle.game.dump()), puzzle.seat, 0, set()
    for branch in shortest_line(script):
        assert branch_for(game, script[node], branch["move"]) == branch
        turns_used.add(game.turn_number)
        game.play(seat, branch["move"])
        for move in branch["reply"]:
            game.play(1 - seat, move)
        node = branch["next"]
    assert game.result.ranks[seat] < game.result.ranks[1 - seat]
    assert len(turns_used) == puzzle.turns


def test_the_supply_is_seeded_and_mixed():
    def first(seed):
        return [(p.game.dump(), p.turns) for p in islice(engine.puzzles("classic", seed), 5)]

    supply = first(1)
    assert supply == first(1) != first(2)
    assert {turns for _, turns in supply} == {1, 2, 3}
    assert len({dump["seed"] for dump, _ in supply}) == 5


def test_playing_a_puzzle_changes_neither_its_seat_nor_the_supply():
    puzzle = next(engine.puzzles("classic", "played"))
    start = puzzle.game.dump()
    puzzle.game.play(puzzle.seat, puzzle.answers[0])
    assert puzzle.game.result.ranks[puzzle.seat] == 1
    assert next(engine.puzzles("classic", "played")).game.dump() == start


@pytest.mark.parametrize(("name", "seed"), [("chess", 0), (None, 0), ("classic", 1.5)])
def test_a_bad_name_or_seed_is_refused_at_once(name, seed):
    with pytest.raises(ValueError, match=r"Unknown game|seed"):
        engine.puzzles(name, seed)


def test_tactics_never_gives_up_on_a_turn_that_can_be_won():
    verdicts = set()
    for seed in range(8):
        for game in play_out(forms["tactics"], f"bound-{seed}")[-4:]:
            (seat,) = game.to_move
            if game.turn(seat)["actionsRemaining"] == 1 or len(game.valid_moves(seat)) < 22:
                verdict = wins_within(game.rules, game.state, seat, 1, 100_000)
                assert verdict == is_forced(game, seat, 1)
                verdicts.add(verdict)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("own", "enemy", "is_phantom_lost", "turns"),
    [
        (["scout"], ["extra_blade"], True, 3),
        (["scout"], ["extra_blade"], False, 0),
        ([], [], True, 0),
        (["scout"], ["mine"], True, 0),
        (["scout"], ["overclock"], True, 0),
    ],
)
def test_tactics_sets_no_puzzle_where_the_fog_could_matter(own, enemy, is_phantom_lost, turns):
    game = engine.new_game("tactics")
    game.play(0, {"buy": own})
    game.play(1, {"buy": enemy})
    view = game.view(0) | {"lost": [[], ["phantom"] * is_phantom_lost]}
    assert game.rules.guide.provable_turns(view, 0) == turns


def test_a_proof_that_runs_out_of_positions_goes_on_from_its_notes(monkeypatch):
    monkeypatch.setattr("engine.puzzle.prover.WORTH_A_NOTE", 1)
    puzzle = a_puzzle("classic", 3)
    rules, state, seat = puzzle.game.rules, puzzle.game.state, puzzle.seat
    whole = Prover(rules, state, seat, 100_000)
    assert whole.verdict(state, 3)
    share, notes = (100_000 - whole.positions_left) * 3 // 4, {}
    assert wins_within(rules, state, seat, 3, share) is None
    # Without its notes, every prover would stop at the same place.
    for _step in range(10):
        with suppress(OutOfPositions):
            assert Prover(rules, state, seat, share, notes).verdict(state, 3)
            return
        notes = json.loads(json.dumps(notes))
    pytest.fail("The proof made no progress.")
