"""What `Game` promises, in every game and with every choice that a lobby offers."""

import copy
import json
import pickle
from random import Random
from xml.etree import ElementTree

import pytest

import engine
from tests.engine.contract.runs import JUNK, RUNS, known_to, outcome, pick_move, viewers

pytestmark = pytest.mark.parametrize("run", RUNS, ids=str)


def spoil(value):
    """Empties every list and dict in a value, from the inside out."""
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            spoil(part)
        value.clear()


def test_a_dump_survives_json_with_its_history_and_events(run):
    for game in (run.position(0), run.position(5), run.end):
        loaded = engine.load(json.loads(json.dumps(game.dump())))
        assert loaded.dump() == game.dump()
        for viewer in (0, 1, None):
            assert known_to(loaded, viewer) == known_to(game, viewer)


def test_a_turn_and_its_events_are_plain_json(run):
    for game, seat in run.samples():
        told = [game.turn(seat), game.events(seat)]
        assert json.loads(json.dumps(told)) == told


def test_a_copy_goes_its_own_way(run):
    game = run.position(3)
    before = game.dump()
    for twin in (game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        engine.apply_actions(twin, run.actions[3:6])
        assert twin.dump() == run.position(6).dump()
    assert game.dump() == before


def test_changing_what_a_game_handed_out_or_was_given_does_not_change_it(run):
    game = run.new_game()
    for index, action in enumerate(copy.deepcopy(run.actions[:8]), start=1):
        if "move" in action:
            spoil([game.play(action["seat"], action["move"]), action])
        else:
            engine.apply_actions(game, [action])
        before = known_to(run.position(index), 0), repr(run.position(index).dump())
        spoil([game.turn(0), game.events(0), game.history(0), game.dump()])
        assert (known_to(game, 0), repr(game.dump())) == before


def test_play_returns_the_move_without_the_keys_that_the_rules_do_not_read(run):
    for game, seat in run.samples():
        move, twin = pick_move(game.valid_moves(seat), Random(0)), game.copy()
        kept = game.play(seat, move | {"note": "\u0000"})
        assert "note" not in kept
        assert twin.play(seat, kept) == kept
        assert twin.dump()["state"] == game.dump()["state"]


def test_what_is_not_a_move_is_malformed(run):
    for game, seat in run.samples():
        for junk in [*JUNK, "move", {"nonsense": 1}]:
            assert outcome(game.play, seat, junk)[0] == "malformed"
            assert outcome(game.preview, seat, junk)[0] == "malformed"


def test_junk_under_any_key_is_refused_or_not_read_and_true_is_no_number(run):
    chance = Random(0)
    for game, seat in run.samples():
        moves = game.valid_moves(seat)
        for _ in range(6):
            kept = game.copy().play(seat, pick_move(moves, chance))
            for key, value in kept.items():
                for junk in JUNK:
                    code, _ = outcome(game.copy().play, seat, kept | {key: junk})
                    if type(value) in (int, str) and type(junk) is not type(value):
                        assert code == "malformed", (kept, key, junk)


def test_a_seat_that_may_not_act_has_no_moves_and_is_refused(run):
    for game, mover in run.samples():
        move = game.valid_moves(mover)[0]
        idle = [seat for seat in range(run.players) if seat not in game.to_move]
        for seat in [*idle, -1, run.players, None, True, "0"]:
            assert game.valid_moves(seat) == []
            assert outcome(game.play, seat, move)[0] == "not_your_turn"
            assert outcome(game.preview, seat, move)[0] == "not_your_turn"
            assert outcome(game.skip, seat)[0] == "not_your_turn"


def test_nothing_is_accepted_after_the_end(run):
    game = run.end
    for seat in range(run.players):
        assert (game.valid_moves(seat), game.turn(seat)["event"]) == ([], "game_over")
        assert outcome(game.play, seat, {})[0] == "game_over"
        assert outcome(game.skip, seat)[0] == "game_over"
        assert outcome(game.resign, seat)[0] == "game_over"


def test_a_seat_may_resign_at_any_time_but_only_once(run):
    for index in (0, 1, 2, 3):
        game = run.position(index)
        for seat in range(run.players - 1):
            turn = game.turn_number
            game.resign(seat)
            assert outcome(game.resign, seat)[0] != "accepted"
        assert game.result.reason == "resignation"
        assert game.result.ranks == list(range(run.players, 0, -1))
        assert game.turn_number == turn


def test_history_has_a_line_for_each_action(run):
    for viewer in viewers(run.end):
        lines = run.end.history(viewer)
        assert len(lines) == len(run.actions)
        assert all(line.split(": ", 1)[1] and "\n" not in line for line in lines)


def test_each_valid_move_has_a_number_of_its_own(run):
    for game, seat in run.samples():
        numbers = [game.rules.encode_action(move, run.players) for move in game.valid_moves(seat)]
        assert len(set(numbers)) == len(numbers)
        assert 0 <= min(numbers) <= max(numbers) < game.rules.action_count(run.players)


def test_any_view_can_be_written_drawn_and_weighed(run):
    for game in (run.position(0), run.position(9), run.end):
        for viewer in (0, None):
            view = game.view(viewer)
            assert game.rules.text(view, viewer).strip()
            svg = ElementTree.fromstring(game.rules.picture(view))
            assert svg.tag == "{http://www.w3.org/2000/svg}svg"
            for part in svg.iter():
                assert not part.tag.endswith(("style", "script"))
                assert "style" not in part.attrib
            shares = game.rules.evaluate(view)
            assert len(shares) == run.players
            assert min(shares) >= 0
            assert sum(shares) == pytest.approx(1)


def test_the_next_game_of_a_series_can_start(run):
    options = run.end.next_options(list(reversed(range(run.players))))
    assert engine.new_game(run.name, players=run.players, **json.loads(json.dumps(options))).to_move
