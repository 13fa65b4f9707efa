from hashlib import sha256

import pytest

from tests.engine.ultimate.diagrams import O, Table, X, diagram, with_macros


def suspects(table):
    return [cell for cell, seen in enumerate(table["cells"]) if seen and seen.get("suspect")]


def by_digest(cells, bait):
    return sorted(cells, key=lambda cell: sha256(f"test:1:0:{bait}:{cell}".encode()).digest())


@pytest.mark.parametrize(("players", "decoys"), [(2, 2), (3, 6), (4, 9)])
def test_decoys_take_the_lowest_digest_of_each_macro_not_yet_used(players, decoys):
    table = Table(players=players).play("bait A1")
    firsts = {0: 0}
    for cell in by_digest(range(1, table.grid.cell_count), bait=0):
        firsts.setdefault(table.grid.macro_of[cell], cell)
    assert suspects(table) == sorted(list(firsts.values())[: 1 + decoys])


def test_a_second_pass_fills_up_when_macros_run_short():
    table = with_macros(". . #\n# # #\n# # #").play("bait A1")
    elsewhere = by_digest(table.grid.cells_of[1], bait=0)[0]
    rest = set(table.grid.cells_in([0, 1])) - {0, elsewhere}
    assert suspects(table) == sorted([0, elsewhere, by_digest(rest, bait=0)[0]])


def test_there_are_fewer_decoys_when_there_is_no_room():
    table = Table(walls=list(range(2, 81))).play("bait A1")
    assert table.game.view(X)["cells"][:2] == [
        {"seat": X, "bait": True},
        {"seat": X, "decoy": True},
    ]


def test_decoys_avoid_sealed_macros_and_dead_zones():
    table = with_macros(". O .\n# # #\n# # #").play("timeout", "emp H2", "bait A1")
    assert [table.grid.macro_of[cell] for cell in suspects(table)] == [0, 0, 0]


def test_a_bait_needs_an_empty_cell():
    assert Table("X~").refusal("bait A1") == "occupied"


def test_only_their_own_seat_tells_a_bait_from_a_decoy():
    table = Table("X! X~ O! | O~")
    assert table.seen_by(X) == diagram("X! X~ O? | O?")
    assert table.seen_by(O) == diagram("X? X? O! | O~")
    assert table.seen_by(None) == diagram("X? X? O? | O?")


def test_suspects_stay_hidden_after_the_end():
    table = Table("X! X~")
    table.game.resign(X)
    assert table.seen_by(O) == diagram("X? X?")


@pytest.mark.parametrize("move", ["A1", "placement A1", "overwrite A1"])
def test_touching_a_decoy_removes_it_and_spends_the_turn(move):
    table = Table("O~ O!").play(move)
    assert table.board() == diagram(". O!")
    assert (table["toMove"], table["relay"]) == (O, None)
    assert table.events("decoy_vanished") == [{"type": "decoy_vanished", "seat": O, "cells": [0]}]


def test_an_intercepted_special_is_still_spent():
    table = Table("O~").play("overwrite A1")
    assert (table["uses"][X]["tactical"], table["cooldowns"][X]) == (5, {"overwrite": 1})


@pytest.mark.parametrize("move", ["C3", "placement C3", "overwrite C3"])
def test_a_bait_snaps_back_over_all_around_it_that_is_loose_and_open(move):
    table = Table("""
        . .  .  | X  X X
        . X@ X! | .  . .
        . #  O! | .  . .
        --------+-------
        . .  X  | X~ . O~
    """).play(move)
    assert table.board() == diagram("""
        . .  .  | X  X X
        . X@ O  | .  . .
        . #  O  | .  . .
        --------+-------
        . O  O  | O  . O~
    """)
    assert table.events("snap_back")[0]["cells"] == table.cells("C2 C3 B4 C4 D4")


def test_a_snap_back_does_not_wrap():
    assert Table("O!").play("A1").board() == diagram("""
        O O
        O O
    """)


def test_a_snap_back_claims_for_the_baits_seat():
    assert Table(". O!").play("B1")["macros"][0] == O


def test_a_snap_back_may_run_into_a_dead_zone():
    assert Table(". . O!").play("timeout", "emp E2", "C1").board() == diagram("""
        . O O | O
        . O O | O
    """)


def test_others_learn_the_same_wherever_the_bait_lies_among_the_suspects():
    def known_to(viewer, bait):
        game = Table(walls=list(range(3, 81))).play(f"bait {bait}").game
        view = game.view(viewer)
        drawn = game.rules.picture(view), game.rules.text(view, viewer)
        return repr([game.turn(viewer), game.events(viewer), drawn])

    for viewer in (O, None):
        assert known_to(viewer, "A1") == known_to(viewer, "B1") == known_to(viewer, "C1")
    assert known_to(X, "A1") != known_to(X, "B1")


def test_a_preview_of_contact_is_the_same_for_a_bait_and_a_decoy():
    bait, decoy = (Table(f"{suspect} X") for suspect in ("O!", "O~"))
    preview = bait.game.preview(X, bait.move("A1"))
    assert preview == decoy.game.preview(X, decoy.move("A1"))
    assert (bait.drawn(preview), preview["uncertain"]) == (diagram(". X"), [0])


def test_a_preview_of_a_bait_cannot_show_where_decoys_will_fall():
    table = Table()
    assert table.drawn(table.game.preview(X, table.move("bait B1"))) == diagram(". X!")
