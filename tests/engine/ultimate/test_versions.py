"""Version 2 differs from version 1 only in its free uses and the length of its sentences."""

from random import Random

import pytest

import engine
from engine.catalogue import rules_of
from tests.engine.contract.runs import pick_move
from tests.engine.ultimate.diagrams import Table


@pytest.mark.parametrize(
    "options", [{"variant": "classic"}, {"uses": {"utility": 3, "tactical": 3, "spectacle": 1}}]
)
def test_classic_and_a_game_with_set_uses_play_alike_in_both(options):
    old, new = (engine.new_game("ultimate", 2, "s", version, **options) for version in (1, 2))
    chance = Random(0)
    while old.to_move:
        seat = old.to_move[0]
        assert old.turn(seat) == new.turn(seat) | {"rulesVersion": 1}
        move = pick_move(old.valid_moves(seat), chance)
        old.play(seat, move)
        new.play(seat, move)
    assert old.result == new.result


def test_a_new_game_gets_version_2_and_a_stored_one_keeps_its_own():
    assert engine.new_game("ultimate").rules_version == 2
    stored = engine.load(engine.new_game("ultimate", rules_version=1, paid=True).dump())
    assert stored.rules_version == 1
    assert stored.view(0)["uses"][0]["tactical"] == stored.view(0)["paidUses"][0]["tactical"] == 2


@pytest.mark.parametrize(("version", "tactical"), [(1, 2), (2, 6)])
def test_each_version_tells_its_own_numbers(version, tactical):
    rules = rules_of("ultimate", version)
    assert f"| 2 | 9 × 9 | 9 | 2, {tactical}, 1 |" in rules.rules_text()
    assert f"tactical {tactical} (push" in rules.plain_rules({"variant": "specials", "players": 2})


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize(("version", "turns", "words"), [(1, 2, "2 turns"), (2, 1, "turn")])
def test_a_sentence_lasts_by_its_games_version(players, version, turns, words):
    table = Table(players=players, rules_version=version)
    move, stored = table.move("dictator A1", sentences={"1": [7]}), engine.load(table.game.dump())
    foreseen = stored.preview(0, move)
    stored.play(0, move)
    assert foreseen == stored.view(0)
    assert foreseen["sentences"] == {"1": {"macros": [7], "turns": turns}}
    plain = stored.rules.plain_rules({"variant": "specials", "players": players})
    assert f"for their next {words}." in plain


def test_a_learner_sees_every_use_that_is_spent():
    game = engine.new_game("ultimate")
    full = game.view(0)
    less = full | {"uses": [full["uses"][0] | {"tactical": 5}, full["uses"][1]]}
    assert game.rules.features(less, 0) != game.rules.features(full, 0)
