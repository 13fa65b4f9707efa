import json
from collections import Counter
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


def perft(cells, depth):
    game, counts = engine.new_game("ultimate", variant="classic"), [0] * depth
    for cell in cells:
        game.play(game.to_move[0], {"type": "standard", "cell": cell})
    count_sequences(game.rules, game.rules.load_state(game.dump()["state"], game.setup), counts)
    return counts


@pytest.fixture
def known_counts():
    if not PERFT.exists():
        pytest.skip("needs ../shared/data/ultimate/classic_perft.json")
    positions = json.loads(PERFT.read_text())["positions"]
    return {tuple(position["cells"]): position["perft"] for position in positions}


def test_move_counts_agree_with_open_spiel_to_depth_five(known_counts):
    expected = {cells: counts[:5] for cells, counts in known_counts.items()}
    assert len(expected) > 1
    assert {cells: perft(cells, len(counts)) for cells, counts in expected.items()} == expected


def test_move_counts_from_the_empty_board_agree_at_depth_six(known_counts):
    # Openings that differ by a turn or a flip of the board count alike: 15 stand for all 81.
    def folded(cell):
        row, col = sorted(min(index, 8 - index) for index in divmod(cell, 9))
        return row * 9 + col

    openings = Counter(map(folded, range(81)))
    total = sum(alike * perft([cell], 5)[-1] for cell, alike in openings.items())
    assert total == known_counts[()][5]
