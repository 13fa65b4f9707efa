"""Nuke and EMP."""

import pytest

from tests.engine.ultimate.diagrams import O, Table, X, diagram, with_macros


def test_a_nuke_waits_in_sight_then_empties_all_that_is_loose_as_its_seats_turn_starts():
    drawing = """
        X  O  #  | X
        O@ O! X~ | O
    """
    table = Table(drawing).play("nuke C1")
    assert table.board() == diagram(drawing)
    assert table["pendingNuke"] == {"seat": X, "macro": 0, "armedOn": 1, "cell": 2}
    assert table.play("A3").board() == diagram("""
        .  .  #  | X
        O@ .  .  | O
    """)
    assert table["pendingNuke"] is None


def test_a_nuke_waits_for_every_opponent_and_timeouts_do_not_stop_it():
    table = Table("O", players=3).play("nuke A1", "timeout")
    assert table.board() == diagram("O")
    assert table.play("timeout").board() == []


def test_a_nuke_undoes_a_claim_made_meanwhile_and_its_line():
    table = with_macros("O O o").play("nuke H2", "I1")
    assert (table["macros"][2], table["scores"], table["lines"]) == (None, [0, 2], [])
    assert table.events("detonation") == [
        {"type": "detonation", "seat": X, "macro": 2, "cells": [6, 7, 8], "lostBy": O}
    ]


def test_a_claim_of_anchors_survives_a_nuke():
    table = Table("""
        O@ O@ .
        X  .  .
    """).play("nuke B2", "anchor C1")
    assert table.board() == diagram("O@ O@ O@")
    assert table["macros"][0] == O


def test_a_nuke_reopens_a_macro_that_closed_meanwhile():
    table = Table("""
        X O X
        X O O
        O X .
    """).play("nuke B2", "C3")
    assert (table.board(), table["macros"][0]) == ([], None)


def test_the_game_ends_with_a_nuke_pending():
    table = with_macros("o # #\n# # #\n# # #").play("nuke B2", "C1")
    assert (table.game.result.ranks, table["turn"]) == ([2, 1], 2)
    assert table["pendingNuke"] is not None


def test_only_one_nuke_is_pending_in_the_game():
    table = Table().play("nuke B2")
    assert table.refusal("nuke E5") == "nuke_pending"
    assert not table.listed("nuke")


@pytest.mark.parametrize("kind", ["nuke", "emp"])
def test_any_cell_names_the_target_and_the_list_gives_centres(kind):
    table = Table("O O O")
    assert table.listed(kind)[0] == {"type": kind, "cell": table.cell("E2"), "macro": 1}
    assert len(table.listed(kind)) == 8
    assert table.allows(f"{kind} D1")
    assert table.allows(f"{kind} F3", macro=1)
    assert table.refusal(f"{kind} D1", macro=2) == "target_mismatch"
    assert table.refusal(f"{kind} D1", macro=None) == "malformed"
    assert table.refusal(f"{kind} D1", macro=True) == "malformed"


def test_an_emp_lays_a_macro_bare_but_leaves_walls_and_owners():
    table = Table("""
        X@ O@ #  | O@
        O! X~ O~ | O~
    """).play("emp B2")
    assert table.board() == diagram("""
        X  O  #  | O@
        O  .  .  | O~
    """)


def test_an_emp_defuses_a_nuke_on_its_own_macro_only():
    assert Table("O").play("nuke B2", "emp A1").board() == diagram("O")
    assert Table("O").play("nuke B2", "emp E2").board() == []


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_dead_zone_holds_for_one_turn_of_each_opponent(players):
    table = Table(players=players).play("emp B2")
    for _ in range(players - 1):
        assert table["deadZones"] == {"0": 1 + players}
        assert table.refusal("anchor A1") == "dead_zone"
        assert table.allows("A1")
        table.play("timeout")
    assert table["deadZones"] == {}
    assert table.allows("anchor A1")
