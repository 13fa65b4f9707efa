"""The eight laws that hold in every game."""

import json
import random
from random import Random

import pytest

import engine
from tests.engine.contract.runs import RUNS, known_to, outcome, pick_move, twin_of, viewers

pytestmark = pytest.mark.parametrize("run", RUNS, ids=str)


def listed_here(game, seat, chance, count=12):
    moves = game.valid_moves(seat)
    return [pick_move(moves, chance) for _ in range(count)]


def listed_anywhere(run):
    """Well-formed moves, from other positions, of which any one position refuses many."""
    chance = Random(0)
    return [move for game, seat in run.samples() for move in listed_here(game, seat, chance, 5)]


def test_1_a_refusal_has_a_code_and_a_sentence_and_changes_nothing(run):
    moves, refused = listed_anywhere(run), 0
    for game, seat in run.samples():
        before = game.dump()
        for move in moves:
            if outcome(game.copy().play, seat, move)[0] != "accepted":
                code, message = outcome(game.play, seat, move)
                assert code.isidentifier()
                assert message[0].isupper()
                assert message.endswith(".")
                refused += 1
        assert game.dump() == before
    assert refused


def test_2_after_any_action_a_game_has_either_seats_to_move_or_a_result(run):
    for index in range(len(run.actions) + 1):
        game = run.position(index)
        assert bool(game.to_move) == (game.result is None)
    result = run.end.result
    assert result.scores == run.end.scores
    assert result.ranks == [
        1 + sum(other < rank for other in result.ranks) for rank in result.ranks
    ]


def test_2_a_timeout_moves_the_game_on(run):
    for game, seat in run.samples():
        turn = game.turn_number
        game.skip(seat)
        assert game.turn_number > turn or seat not in game.to_move
        assert bool(game.to_move) == (game.result is None)


def test_3_a_move_is_accepted_exactly_when_it_is_listed(run):
    def number(move):
        return engine.games[run.name].encode_action(move, run.players)

    others = listed_anywhere(run)
    for game, seat in run.samples():
        for move in listed_here(game, seat, Random(1), 25):
            assert outcome(game.copy().play, seat, move)[0] == "accepted", move
        # By number, since a listed move may differ in its notes or its free choices.
        listed = set(map(number, game.valid_moves(seat)))
        for move in others:
            if number(move) not in listed:
                assert outcome(game.copy().play, seat, move)[0] != "accepted", move


def test_3_a_preview_accepts_and_refuses_as_play_does_and_changes_nothing(run):
    moves = listed_anywhere(run)[::3]
    for game, seat in run.samples():
        before = game.dump()
        for move in [*moves, *listed_here(game, seat, Random(2), 3)]:
            played, previewed = (
                outcome(game.copy().play, seat, move),
                outcome(game.preview, seat, move),
            )
            if played[0] == "accepted":
                assert previewed[1].keys() >= game.view(seat).keys()
            else:
                assert previewed == played
        assert game.dump() == before


def test_4_options_seed_and_moves_decide_everything(run):
    record = {
        "game": run.name,
        "players": run.players,
        "seed": run.seed,
        "rulesVersion": run.end.rules_version,
        "options": dict(run.end.setup.options),
        "actions": run.actions,
    }
    shared_chance = random.getstate()
    assert engine.replay(json.loads(json.dumps(record))).dump() == run.end.dump()
    assert random.getstate() == shared_chance


def test_5_positions_that_look_the_same_show_and_allow_the_same(run):
    moves, chance = listed_anywhere(run)[::3], Random(3)
    for game, mover in run.samples():
        for seat in (mover, (mover + 1) % run.players):
            twin = twin_of(game, seat, chance)
            assert repr(twin.view(seat)) == repr(game.view(seat))
            assert repr(twin.valid_moves(seat)) == repr(game.valid_moves(seat))
            for move in moves:
                assert outcome(twin.copy().play, seat, move) == outcome(
                    game.copy().play, seat, move
                )
            if seat == mover:
                move = pick_move(game.valid_moves(seat), chance)
                assert repr(twin.preview(seat, move)) == repr(game.preview(seat, move))


def test_5_a_spectator_sees_nothing_that_is_hidden_from_any_seat(run):
    chance = Random(5)
    for game, _ in run.samples():
        for seat in range(run.players):
            assert len({repr(twin_of(game, seat, chance).view(None)) for _ in range(3)}) == 1


def test_5_a_move_that_reveals_nothing_is_told_the_same_whatever_is_hidden(run):
    def seen(game, seat):
        return game.view(seat), [event["type"] for event in game.events(seat)]

    chance, compared = Random(4), 0
    for game, seat in run.samples():
        twin = twin_of(game, seat, chance)
        for move in listed_here(game, seat, chance, 6):
            real, imagined = game.copy(), twin.copy()
            real.play(seat, move)
            imagined.play(seat, move)
            if seen(real, seat) == seen(imagined, seat):
                assert repr(real.events(seat)) == repr(imagined.events(seat))
                assert real.history(seat, last=1) == imagined.history(seat, last=1)
                compared += 1
    assert compared


def test_5_the_seed_shows_nowhere(run):
    for game in (run.position(len(run.actions) // 2), run.end):
        for viewer in viewers(game):
            assert run.seed not in known_to(game, viewer)


def test_6_the_state_alone_carries_a_game_on(run):
    for index in run.sample_indexes():
        # Sorted, as a database may hand keys back in another order.
        dumped = json.loads(json.dumps(run.position(index).dump(), sort_keys=True))
        game = engine.load(dumped | {"history": [], "events": []})
        later = min(index + 10, len(run.actions))
        engine.apply_actions(game, run.actions[index:later])
        assert game.dump()["state"] == run.position(later).dump()["state"]
        assert repr(game.view(0)) == repr(run.position(later).view(0))


def test_7_a_game_ends_if_its_seats_keep_moving(run):
    assert run.end.result is not None
    assert run.end.to_move == ()


def test_8_a_game_keeps_its_rules_version(run):
    latest = engine.games[run.name].version
    dumped = run.position(1).dump()
    assert run.end.rules_version == dumped["rules_version"] == run.version
    assert engine.load(dumped).rules.version == run.version
    assert engine.new_game(run.name, players=run.players).rules_version == latest
    with pytest.raises(ValueError, match="rules_version"):
        engine.load(dumped | {"rules_version": latest + 1})
    with pytest.raises(ValueError, match="rules_version"):
        engine.new_game(run.name, players=run.players, rules_version=latest + 1)
