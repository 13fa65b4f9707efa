"""History, the last move, text, pictures and the rules page."""

import json
import re

import pytest

import engine
from engine.cells import cell_name
from engine.ultimate.reading import KINDS
from tests.engine.ultimate.diagrams import O, Table, X, with_macros

RULES = engine.games["ultimate"]


def test_cells_are_named_by_column_letters_and_row_number():
    assert [cell_name(cell, 27) for cell in (0, 25, 26, 27, 728)] == [
        "A1",
        "Z1",
        "AA1",
        "A2",
        "AA27",
    ]


@pytest.mark.parametrize(
    ("row", "move", "line"),
    [
        ("X X", "C1", "X plays C1; X claims macro B2"),
        ("", "timeout", "X runs out of time"),
        ("", "dictator A1", "X plays A1 and sentences O to macro E5"),
        ("", "mirror A1", "X mirrors A1 and I9"),
        ("", "mirror E5", "X ascends on E5"),
        ("O", "push A1 left", "X pushes A1 left"),
        ("O", "gravity down", "X turns gravity down"),
        (". O O | X", "sandwich A1", "X sandwiches from A1; 2 markers flip; X claims macro B2"),
        ("O~", "overwrite A1", "X tries the suspect on A1 with Overwrite; A1 was a decoy"),
        ("O!", "A1", "X tries the suspect on A1; O's bait snaps back and takes 4 cells"),
    ],
)
def test_history_says_what_happened(row, move, line):
    game = Table(row).play(move, sentences={"1": [4]}).game
    assert game.history(X) == game.history(O) == game.history(None) == [f"T1: {line}"]


def test_history_tells_only_its_own_seat_where_a_bait_is():
    game = Table(walls=list(range(3, 81))).play("bait B1").game
    assert game.history(O) == ["T1: X hides a bait among A1, B1, C1"]
    assert game.history(X) == ["T1: X hides a bait among A1, B1, C1 (it is B1)"]


def test_history_tells_of_a_claim_lost_to_a_nuke():
    assert with_macros("o").play("nuke B2", "C1").game.history(None)[-1] == (
        "T2: O plays C1; O claims macro B2; X's nuke hits macro B2, and O loses it"
    )


def test_the_last_move_stays_marked_through_a_timeout():
    table = Table("X O")
    assert table["lastMove"] is None
    table.play("push A1 right", "timeout")
    assert table["lastMove"] == {"seat": X, "type": "push", "cells": [0, 1, 2]}


def test_the_text_draws_the_board_and_explains_what_binds():
    game = Table("X@ O! # | X~").play("dictator A2", sentences={"1": [4]}).game
    text = RULES.text(game.view(O), O)
    assert " 1  X@ O! #  | X? .  .  | .  .  .\n" in text
    assert "A standard move by O goes in macro E5." in text
    assert '"0" is X, and you may name any one open macro' in engine.text(game.turn(O))


def test_a_special_is_said_to_rest_only_if_it_will_come_back():
    text = RULES.text(Table().play("nuke B2", "anchor E5").game.view(X), X)
    assert "X has free uses left: utility 2, tactical 6, spectacle 0.\n" in text
    assert "spectacle 1; anchor rests for 1 turn.\n" in text


def test_no_cell_of_a_claimed_macro_is_drawn_as_empty():
    text = RULES.text(Table("X X").play("C1").game.view(O), O)
    assert " 2  =X =X =X | .  .  .  |" in text


@pytest.mark.parametrize("key", ["relay", "sentences", "deadZones", "pendingNuke", "lastMove"])
def test_text_and_picture_show_every_condition(key):
    table = Table(players=4).play("emp B2").play("dictator D1", sentences={"0": [5]})
    view = table.play("nuke H2").game.view(None) | {"relay": {"macro": 9, "movesRemaining": 1}}
    without = view | {key: {} if key in ("sentences", "deadZones") else None}
    assert RULES.picture(view) != RULES.picture(without)
    assert RULES.text(view, None) != RULES.text(without, None)


def test_the_rules_page_shows_a_legal_example_of_every_kind_of_move():
    examples = [json.loads(found) for found in re.findall(r'`({"type".*?})`', RULES.rules_text())]
    assert [move["type"] for move in examples] == list(KINDS)
    for move in examples:
        aimed_at_a_piece = move["type"] in ("push", "overwrite")
        table = Table().play(*(["A1", "E5"] if aimed_at_a_piece else ["C5", "D5"]))
        assert table.game.play(X, move) == move


def test_a_claim_raises_a_seats_share():
    even, ahead = (RULES.evaluate(with_macros(row).game.view(None)) for row in (".", "X"))
    assert even == [0.5, 0.5]
    assert ahead[X] > 0.55
