import json
from pathlib import Path

import pytest

import engine
from tests.engine.ultimate.diagrams import Table, with_macros

PERFT = Path(__file__).parents[4] / "shared/data/ultimate/classic_perft.json"


def test_every_move_sends_the_opponent_to_the_macro_it_points_at():
    table = Table(variant="classic").play("C2")
    assert table["relay"] == {"macro": 5, "movesRemaining": 1}
    assert table.refusal("A1") == "routed"
    assert table.play("G6")["relay"] == {"macro": 6, "movesRemaining": 1}


def test_a_route_to_a_sealed_macro_frees_the_opponent():
    assert len(Table("O O O", variant="classic").play("D1").listed("standard")) == 71


def test_a_timeout_frees_the_opponent():
    table = Table(variant="classic").play("C2", "timeout")
    assert (table["relay"], len(table.listed("standard"))) == (None, 80)


def test_there_are_no_specials_even_for_pay():
    table = Table(variant="classic", paid=True, uses={"utility": 5})
    assert table.refusal("anchor A1", pay=True) == "no_uses"
    assert {move["type"] for move in table.game.valid_moves(0)} == {"standard"}
    assert table["uses"] == table["paidUses"] == [{"utility": 0, "tactical": 0, "spectacle": 0}] * 2
    assert (table["tiers"], table["sentenceChoices"]) == ({}, None)


def test_three_macros_in_a_row_win_at_once():
    table = with_macros(
        """
        X X x
        O O .
        O . O
        """,
        variant="classic",
    ).play("I1")
    assert table.game.result.as_json() == {"ranks": [1, 2], "scores": [6, 4], "reason": "line"}


def test_a_full_board_without_a_line_is_a_draw_whatever_the_score():
    table = with_macros(
        """
        x O X
        X O O
        O X X
        """,
        variant="classic",
    ).play("C1")
    assert table.game.result.as_json() == {"ranks": [1, 1], "scores": [5, 4], "reason": "board"}


def count_sequences(rules, state, counts, depth=0):
    """Adds to `counts` the move sequences of each length. The last moves are counted, not made."""
    for seat in rules.to_move(state):
        moves = rules.valid_moves(state, seat)
        counts[depth] += len(moves)
        if depth + 1 < len(counts):
            for move in moves:
                count_sequences(rules, rules.play(state, seat, move).state, counts, depth + 1)


@pytest.mark.skipif(not PERFT.exists(), reason="needs ../shared/data/ultimate/classic_perft.json")
def test_move_counts_agree_with_open_spiel_at_every_depth():
    positions = json.loads(PERFT.read_text())["positions"]
    assert positions
    for position in positions:
        game = engine.new_game("ultimate", variant="classic")
        for cell in position["cells"]:
            game.play(game.to_move[0], {"type": "standard", "cell": cell})
        counts = [0] * len(position["perft"])
        count_sequences(game.rules, game.rules.load_state(game.dump()["state"], game.setup), counts)
        assert counts == position["perft"]
