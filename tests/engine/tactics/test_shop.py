import json

import pytest

import engine
from tests.engine.tactics.diagrams import (
    RULES,
    assert_board,
    play,
    refusal,
    shown,
    started,
    targets,
)


def test_seat_1_is_seat_0_turned_half_a_circle():
    assert_board(
        started(["extra_blade"], ["extra_blade"]),
        """
        8 . . c p n b . .
        7 . . . d a . . .
        2 . . . A D . . .
        1 . . B N P C . .
        """,
    )


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_both_seats_buy_once_in_either_order_and_then_turn_1_begins(order):
    game = engine.new_game("tactics")
    assert (game.to_move, game.turn_number, game.turn(0)["event"]) == ((0, 1), 0, "buy_phase")
    game.play(order[0], {"buy": []})
    assert game.to_move == (order[1],)
    assert game.view(None)["bought"] == [seat == order[0] for seat in (0, 1)]
    game.play(order[1], {"buy": []})
    assert (game.to_move, game.turn_number, game.turn(0)["event"]) == ((0,), 1, "your_turn")
    assert game.view(0) == started().view(0)


def test_a_timeout_buys_nothing():
    game = engine.new_game("tactics")
    game.skip(0)
    game.skip(1)
    assert game.view(0) == started().view(0)


def test_items_arrive_only_when_turn_1_begins_free_ones_too():
    game = engine.new_game("tactics", commanders=["tactician", None])
    game.play(0, {"buy": ["fortify:nexus", "extra_blade", "overclock"]})
    waiting = game.view(0)
    assert waiting["inventory"] == {"mine": 0, "overclock": 0}
    assert waiting["yourPieces"] == started().view(0)["yourPieces"]
    assert waiting["enemyPurchases"] is None
    game.play(1, {"buy": ["mine"]})
    view = game.view(0)
    assert view["inventory"] == {"mine": 1, "overclock": 1}
    assert shown(view, "yourPieces", "hp")["nexus"] == 2
    assert shown(view, "yourPieces")["blade-3"] == "E2"
    assert view["yourPurchases"] == ["extra_blade", "fortify:nexus", "overclock"]
    assert view["enemyPurchases"] == ["mine"]


@pytest.mark.parametrize(
    ("basket", "code"),
    [
        (["sword"], "unknown_item"),
        (["fortify"], "unknown_item"),
        (["fortify:blade-3"], "unknown_item"),
        (["mine"] * 4, "over_limit"),
        (["overclock"] * 3, "over_limit"),
        (["scout"] * 2, "over_limit"),
        (["extra_blade"] * 2, "over_limit"),
        (["fortify:nexus", "fortify:blade-1"], "over_limit"),
        (["fortify:phantom", "mine", "mine", "mine"], "over_budget"),
        (["mine", "mine", "extra_blade", "scout"], "over_budget"),
    ],
)
def test_a_basket_must_be_known_within_the_limits_and_affordable(basket, code):
    assert refusal(engine.new_game("tactics"), {"buy": basket}) == code


def test_buying_and_playing_each_have_their_phase():
    assert refusal(engine.new_game("tactics"), "pass") == "wrong_phase"
    assert refusal(engine.new_game("tactics"), "blade-1 C2") == "wrong_phase"
    assert refusal(started(), {"buy": []}) == "wrong_phase"


def test_every_affordable_basket_is_listed_once_and_sorted():
    game = engine.new_game("tactics", rules_version=1, gold=[3, 27])
    assert [move["buy"] for move in game.valid_moves(0)] == [
        [],
        ["fortify:blade-1"],
        ["fortify:blade-2"],
        ["fortify:nexus"],
        ["mine"],
        ["overclock"],
        ["overclock", "scout"],
        ["scout"],
    ]
    assert len({tuple(move["buy"]) for move in game.valid_moves(1)}) == 4 * 3 * 6 * 2 * 2


def test_an_aggressive_commander_has_longer_blades_six_charges_beyond_the_limit_and_2_more_gold():
    game = started(["overclock"] * 2, commanders=["aggressive", None])
    assert targets(game, "blade-1") == "A1 B1 C2 C3 C4 C5"
    assert game.view(0)["inventory"]["overclock"] == 2 + 6
    assert game.view(0)["gold"] == [12, 10]


def test_a_defensive_anchor_has_3_hp_for_all_to_see():
    game = started(["fortify:anchor"], commanders=["defensive", None])
    assert shown(game.view(0), "yourPieces", "hp")["anchor"] == 4
    assert shown(game.view(1), "enemyPieces", "hp")["anchor"] == 3


def test_an_economist_has_4_more_gold_and_the_view_never_shows_what_is_left():
    game = started(["fortify:phantom", "mine", "mine"], commanders=["economist", None])
    assert game.view(1)["gold"] == [14, 10]


def test_a_series_carries_gold_purchases_and_commanders_by_player():
    game = started(["mine", "mine", "mine"], ["scout"], commanders=[None, "economist"], map="rift")
    game.resign(0)
    options = game.next_options([1, 0])
    assert options == {
        "map": "rift",
        "commanders": ["economist", None],
        "gold": [10 + 3, 10 + 1 + 2],
        "earlier": [[["scout"]], [["mine", "mine", "mine"]]],
    }
    second = started(**json.loads(json.dumps(options)))
    assert second.view(None)["gold"] == [17, 13]
    assert second.view(1)["earlierPurchases"] == options["earlier"]
    second.resign(0)
    assert second.next_options([0, 1])["earlier"][0] == [["scout"], []]


def test_nobody_gets_the_losers_gold_after_a_draw():
    assert play(started(), *["pass"] * 40).next_options([1, 0])["gold"] == [13, 13]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("map", "moon"),
        ("map", ["open"]),
        ("commanders", "aggressive"),
        ("commanders", ["aggressive"]),
        ("commanders", [[], None]),
        ("commanders", ["pirate", None]),
        ("gold", 10),
        ("gold", [-1, 10]),
        ("gold", [True, 10]),
        ("gold", [10**9, 10]),
        ("earlier", [["mine"], []]),
        ("earlier", [[["sword"]], []]),
        ("earlier", [[[{}]], []]),
        ("earlier", [[[]] * 101, []]),
    ],
)
def test_a_bad_option_is_refused_by_name(name, value):
    with pytest.raises(ValueError, match=name):
        engine.new_game("tactics", **{name: value})


def test_a_commander_choice_is_what_one_player_may_pick():
    (option,) = (option for option in RULES.options if option.source == "profile")
    picks = [choice.value(2) for choice in option.choices]
    assert picks == ["aggressive", "defensive", "tactician", "economist"]
    assert option.read(picks[:2], 2) == picks[:2]
