import json
from pathlib import Path

import pytest

from ratings.scoring import elo

EXAMPLES = Path(__file__).resolve().parents[3] / "shared/data/tournaments/elo_examples.json"


@pytest.fixture(scope="module")
def examples():
    if not EXAMPLES.exists():
        pytest.skip("needs ../shared/data/tournaments")
    return json.loads(EXAMPLES.read_text())


def test_multielos_examples_come_out_to_the_last_digit(examples):
    for case in examples["multielo"]["cases"]:
        before = case["before"]
        moved = elo.changes(before, range(len(before)), [examples["multielo"]["k"]] * len(before))
        assert [round(sum(pair), 8) for pair in zip(before, moved, strict=True)] == case["after"]


def test_five_games_from_one_rating(examples):
    case = examples["five_games"]
    expected = [elo.expectation(case["rating"], each) for each in case["opponents"]]
    assert [round(each, 4) for each in expected] == case["computed_expected"]
    moved = elo.change(case["k"], sum(case["scores"]), sum(expected))
    assert round(case["rating"] + moved, 2) == case["computed_new_rating"]


def test_portisch(examples):
    case = examples["portisch"]
    moved = elo.change(case["k"], case["score"], case["expected"])
    assert round(case["rating"] + moved, 1) == case["new_rating"]


def test_a_shared_place_is_a_draw_and_equal_ks_sum_to_nothing():
    moved = elo.changes([1500, 1500, 1700, 1300], [1, 1, 3, 4], [20] * 4)
    assert moved[0] == pytest.approx(moved[1])
    assert sum(moved) == pytest.approx(0)
