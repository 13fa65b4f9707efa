"""Relays, sentences, and who must play where."""

import pytest

from tests.engine.ultimate.diagrams import O, Table, diagram

# O could make each of these moves in macro 1, if nothing held it.
CROWDED = ". . . | O X ."
BOUND = ["F2", "placement F2", "anchor F2", "dictator F2", "sandwich F1", "mirror F2"]
RIOT = ["overwrite E1", "bait F2", "nuke F2", "emp F2", "gravity down"]
SENTENCE_X = {"sentences": {"0": [0]}}


@pytest.mark.parametrize(
    ("players", "cell", "macro"), [(2, "F5", 5), (2, "A9", 6), (3, "H9", 13), (4, "L11", 11)]
)
def test_a_placement_starts_a_relay_of_one_move_for_each_opponent(players, cell, macro):
    table = Table(players=players).play(f"placement {cell}")
    assert table["relay"] == {"macro": macro, "movesRemaining": players - 1}
    assert table["cells"][table.cell(cell)] == {"seat": 0}


def test_a_placement_may_land_on_ones_own_decoy():
    table = Table("X~").play("placement A1")
    assert (table.board(), table["relay"]["macro"]) == (diagram("X"), 0)


def test_standard_moves_pass_a_relay_on_until_it_runs_out():
    table = Table(players=4).play("placement A1", "B1")
    assert table["relay"] == {"macro": 1, "movesRemaining": 2}
    assert table.play("D2")["relay"] == {"macro": 12, "movesRemaining": 1}
    assert table.play("J4")["relay"] is None


def test_a_push_passes_a_relay_on_from_where_the_chosen_piece_ends_up():
    table = Table(". O", players=3).play("placement A1", "push A1 right")
    assert table["relay"] == {"macro": 1, "movesRemaining": 1}


def test_without_a_relay_a_standard_move_or_a_push_starts_none():
    assert Table(players=3).play("A1", "push A1 right")["relay"] is None


def test_a_placement_replaces_a_relay():
    table = Table(players=3).play("placement A1", "placement C1")
    assert table["relay"] == {"macro": 2, "movesRemaining": 2}


@pytest.mark.parametrize("turn", ["anchor B2", "overwrite A1", "gravity up", "B1", "timeout"])
def test_any_other_turn_ends_a_relay(turn):
    assert Table(". X~", players=3).play("placement A1", turn)["relay"] is None


def test_a_relay_to_a_sealed_macro_shows_binds_nothing_and_is_passed_on():
    table = Table("X X X", players=3).play("placement G1")
    assert table["relay"] == {"macro": 0, "movesRemaining": 2}
    assert table.play("E5")["relay"] == {"macro": 28, "movesRemaining": 1}


@pytest.mark.parametrize("move", [*BOUND, "push D1 down"])
def test_a_relay_binds_placing_moves_and_push(move):
    assert Table(CROWDED).play("placement A1").refusal(move, **SENTENCE_X) == "routed"
    assert Table(CROWDED).play("placement B1").allows(move, **SENTENCE_X)


@pytest.mark.parametrize("move", BOUND)
def test_a_sentence_binds_placing_moves(move):
    table = Table(CROWDED).play("dictator A1", sentences={"1": [0]})
    assert table.refusal(move, **SENTENCE_X) == "sentenced"


@pytest.mark.parametrize("move", RIOT)
def test_neither_binds_the_riot(move):
    assert Table(CROWDED).play("placement A1").allows(move)
    assert Table(CROWDED).play("dictator A1", sentences={"1": [0]}).allows(move)


def test_a_sentence_does_not_bind_push():
    assert Table(CROWDED).play("dictator A1", sentences={"1": [0]}).allows("push D1 down")


def test_a_sentence_binds_both_cells_of_a_mirror():
    assert Table().play("dictator A1", sentences={"1": [0]}).refusal("mirror B1") == "sentenced"
    assert Table().play("dictator A1", sentences={"1": [4]}).allows("mirror D4")


def test_a_relay_outside_a_binding_sentence_binds_nothing_not_even_a_push():
    table = Table(CROWDED, players=3).play("dictator R18", sentences={"2": [2]})
    table.play("placement A1")
    assert table.refusal("B1") == "sentenced"
    assert table.allows("G1")
    assert table.allows("push D1 down")


def test_a_relay_inside_a_sentence_narrows_it():
    table = Table(players=3).play("dictator R18", sentences={"2": [0, 2]}).play("placement A1")
    assert table.refusal("G1") == "routed"
    assert table.allows("B1")


def test_a_sentence_binds_to_those_of_its_macros_that_are_still_open():
    table = Table("X X", players=3).play("dictator C1", sentences={"1": [0, 1]})
    assert [move["cell"] for move in table.listed("standard")] == list(table.grid.cells_of[1])


def test_a_sentence_with_no_open_macro_leaves_the_seat_free():
    assert Table("X X").play("dictator C1", sentences={"1": [0]}).allows("I9")


def test_a_sentence_lasts_for_the_prisoners_own_turns_however_they_are_spent():
    table = Table(players=3, rules_version=1).play("dictator A1", sentences={"1": [7, 3]})
    assert table.board() == diagram("X")
    assert table["sentences"] == {"1": {"macros": [3, 7], "turns": 2}}
    table.play("bait B2", "timeout", "timeout")
    assert table["sentences"] == {"1": {"macros": [3, 7], "turns": 1}}
    assert table.play("timeout")["sentences"] == {}


def test_a_new_sentence_replaces_that_seats_earlier_one_only():
    table = Table(players=4).play("dictator A1", sentences={"2": [1, 2, 3], "3": [4]})
    assert table.play("dictator B1", sentences={"2": [5]})["sentences"] == {
        "2": {"macros": [5], "turns": 1},
        "3": {"macros": [4], "turns": 1},
    }


@pytest.mark.parametrize(
    "sentences",
    [{}, {"0": [1]}, {"2": [1]}, {"3": [1]}, {"01": [1]}]
    + [{"1": macros} for macros in ([], [1, 1], [1, 2, 3], [0], [36], [-1])],
    ids=str,
)
def test_a_sentence_names_opponents_still_in_and_a_few_distinct_open_macros(sentences):
    table = Table("O O O", players=3)
    table.game.resign(2)
    assert table.refusal("dictator E5", sentences=sentences) == "bad_sentence"


@pytest.mark.parametrize("sentences", [None, [], {"1": 1}, {"1": [True]}, {"1": ["1"]}, {1: [1]}])
def test_sentences_of_the_wrong_shape_are_malformed(sentences):
    assert Table().refusal("dictator E5", sentences=sentences) == "malformed"


def test_a_dictator_needs_an_empty_cell():
    assert Table("X~").refusal("dictator A1", sentences={"1": [0]}) == "occupied"


def test_the_list_sentences_everyone_still_in_to_the_lowest_open_macro():
    table = Table("O O O", players=4)
    table.game.resign(O)
    assert table.listed("dictator")[0] == table.move("dictator D1", sentences={"2": [1], "3": [1]})
    assert table["sentenceChoices"] == {
        "seats": [2, 3],
        "macros": list(range(1, 81)),
        "most": 3,
        "turns": 1,
    }
