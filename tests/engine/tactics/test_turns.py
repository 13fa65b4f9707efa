import pytest

from tests.engine.tactics.diagrams import assert_board, play, position, refusal, started, targets

BARE = """
    8 . . . . . . a n
    1 N A . . . . . .
"""
THREE_NODES = {"nodes": ["C3", "C6", "F3"]}


def clock(game):
    view = game.view(None)
    return view["turn"], view["toMove"], view["actionsRemaining"]


def test_turn_1_has_one_action_and_every_other_turn_two():
    game = started()
    assert clock(game) == (1, 0, 1)
    assert clock(play(game, "blade-1 C2")) == (2, 1, 2)
    assert clock(play(game, "blade-1 F7")) == (2, 1, 1)
    assert clock(play(game, "blade-2 C7")) == (3, 0, 2)


def test_a_piece_acts_once_a_turn_and_only_its_own_seat_gets_the_list():
    game = play(position(BARE), "anchor B2")
    assert refusal(game, "anchor B3") == refusal(game, "lockdown") == "already_acted"
    assert (game.view(0)["acted"], game.view(1)["acted"]) == (["anchor"], [])
    assert play(game, "pass").view(0)["acted"] == []


@pytest.mark.parametrize("piece", ["blade-1", "blade-3", "queen"])
def test_a_piece_that_is_dead_or_never_was_cannot_act(piece):
    assert refusal(position(BARE), f"{piece} C3") == "no_such_piece"


def test_a_timeout_gives_up_the_turn_as_a_pass_does():
    passed, timed_out = play(position(BARE), "pass"), position(BARE)
    timed_out.skip(0)
    assert clock(passed) == (4, 1, 2)
    assert timed_out.view(0) == passed.view(0)


def test_an_overclock_adds_an_action_once_a_turn_even_on_turn_1():
    game = play(started(["overclock"] * 2), "overclock")
    assert clock(game) == (1, 0, 2)
    assert refusal(game, "overclock") == "cooldown"
    assert clock(play(game, "pass", "pass", "overclock")) == (3, 0, 3)
    assert refusal(play(game, "pass", "pass"), "overclock") == "no_item"


def test_a_mine_goes_within_two_on_a_plain_square_that_looks_empty():
    game = position(
        """
        8 . . . . . . a n
        3 . . . b . . . .
        2 . A X . . . . .
        1 N . x p . . . .
        """,
        map="rift",
        first={"mines_left": 1},
    )
    listed = [move["position"] for move in game.valid_moves(0) if "position" in move]
    assert " ".join(listed) == "A2 A4 B1 B3 B4 C1 C4 D1 D2"
    for square in ("A1", "A3", "C2", "C3", "D3", "D4", "E1"):
        assert refusal(game, f"mine {square}") == "bad_square"


def test_laying_a_mine_costs_an_action_and_a_mine_but_no_piece_acts():
    game = play(position(BARE, first={"mines_left": 1}), "mine B2")
    view = game.view(0)
    assert (view["yourMines"], view["acted"], view["actionsRemaining"]) == (["B2"], [], 1)
    assert refusal(game, "mine A2") == "no_item"


def test_a_mine_laid_under_an_unseen_phantom_does_not_go_off_even_when_it_leaves():
    game = position("8 . . . . . . a n\n1 N A . p . . . .", first={"mines_left": 1})
    assert_board(
        play(game, "mine D1", "pass", "phantom F1"), "8 . . . . . . a n\n1 N A . X . p . ."
    )


def test_in_a_zone_a_piece_may_move_only_to_attack_that_anchor():
    game = position("""
        5 . . c b p . . .
        4 . . a A . . . .
        3 . . B . n . . .
        1 N . . . . . . .
    """)
    play(game, "lockdown", "pass")
    assert [targets(game, piece) for piece in ("anchor", "blade-1", "nexus")] == ["D4"] * 3
    assert targets(game, "blade-2") == targets(game, "phantom") == ""
    assert refusal(game, "anchor C3") == refusal(game, "phantom E7") == "locked_down"
    assert refusal(game, "blade-2 D4") == "unreachable"


def test_an_anchor_in_a_zone_may_still_lock_down():
    game = position("4 . . a A . . . .\n1 N . . . . . . n")
    assert play(game, "lockdown", "pass", "lockdown").view(None)["lockdownTurn"] == [3, 4]


def test_a_blade_may_end_on_a_zone_square_but_not_pass_one_and_a_phantom_jumps_in():
    game = position("""
        8 . . . . . . . n
        6 . . . b . p . .
        4 . . . A . . . .
        1 N B . . . . . .
    """)
    play(game, "lockdown", "pass")
    assert "D5" in targets(game, "blade-1")
    assert refusal(game, "blade-1 D4") == "locked_down"
    assert {"D4", "E4"} <= set(targets(game, "phantom").split())


def test_the_zone_moves_with_the_anchor_and_spares_its_own_side():
    game = position("3 . . . b . . . n\n1 N A B . . . . .")
    play(game, "lockdown", "blade-1 D1", "pass", "anchor C2", "pass")
    assert " ".join(game.view(1)["lockdownZones"][0]) == "B1 B2 B3 C1 C3 D1 D2 D3"
    assert targets(game, "blade-1") == ""


def test_a_lockdown_lasts_two_enemy_turns_and_is_ready_again_ten_turns_on():
    game = play(position("2 . . b . . . . n\n1 N A . . . . . ."), "lockdown", "pass")
    assert (game.view(1)["lockdownUntil"], game.view(1)["lockdownReady"]) == ([6, None], [13, None])
    assert refusal(play(game, "pass", "pass"), "blade-1 C3") == "locked_down"
    assert play(game, "pass").view(0)["lockdownZones"] == [[], []]
    assert refusal(play(game, "pass", "blade-1 C3", *["pass"] * 3), "lockdown") == "cooldown"
    assert play(game, "pass", "pass", "lockdown").view(0)["lockdownTurn"] == [13, None]


def test_a_lockdown_ends_when_the_anchor_dies():
    game = position("2 . b c . . . . n\n1 N A1 . . . . . B")
    play(game, "lockdown", "pass", "blade-1 B1", "blade-2 C5")
    assert refusal(game, "lockdown") == "no_such_piece"


def test_checkmate_ends_the_game_at_once_and_the_turn_keeps_its_number():
    game = play(position("3 B . n . . . . a\n1 N A . . . . . ."), "anchor B2", "blade-1 C3")
    assert game.result.as_json() == {"ranks": [1, 2], "scores": [11, 2], "reason": "checkmate"}
    assert clock(game) == (3, None, 0)
    assert game.view(0)["phase"] == "over"


def test_a_side_with_only_its_nexus_loses_by_attrition():
    game = play(position("4 B . b . . . . n\n1 N . . . . . . .", turn=4), "blade-1 A4")
    assert game.result.as_json() == {"ranks": [2, 1], "scores": [4, 6], "reason": "attrition"}


def test_domination_is_won_as_the_third_turn_in_a_row_begins_with_three_nodes():
    game = position(BARE, turn=4, first=THREE_NODES)
    assert play(game, *["pass"] * 4).view(1)["domination"] == [2, 0]
    assert play(game, "pass").result.as_json() == {
        "ranks": [1, 2],
        "scores": [15, 6],
        "reason": "domination",
    }
    assert clock(game) == (9, None, 0)


def test_the_domination_count_drops_only_when_a_turn_begins_with_fewer_nodes():
    game = position(
        "7 . a . . . . . n\n1 N A . . . . . .", turn=4, first=THREE_NODES | {"domination": 2}
    )
    assert play(game, "anchor C6").view(None)["domination"] == [2, 0]
    assert play(game, "pass").view(None)["domination"] == [0, 0]


def test_after_turn_40_the_higher_score_wins_and_no_turn_41_brings_domination():
    game = position(
        "8 . . b c d p a n\n1 N A . . . . . .",
        turn=40,
        first=THREE_NODES | {"domination": 2},
        second={"nodes": ["F6"]},
    )
    game.skip(1)
    assert game.result.as_json() == {"ranks": [2, 1], "scores": [15, 17], "reason": "limit"}
    assert game.turn_number == 40


def test_equal_scores_draw_at_the_limit():
    assert play(position(BARE, turn=40), "pass").result.ranks == [1, 1]


def test_a_seat_may_resign_off_turn():
    game = started()
    game.resign(1)
    assert game.result.as_json() == {"ranks": [1, 2], "scores": [12, 12], "reason": "resignation"}


@pytest.mark.parametrize(
    "move",
    [
        {},
        {"buy": None, "action": "pass"},
        {"buy": "mine"},
        {"buy": [["mine"]]},
        {"action": None, "piece": "anchor", "to": "D3"},
        {"action": ["pass"]},
        {"action": "mine"},
        {"action": "mine", "position": {}},
        {"piece": "anchor"},
        {"piece": ["anchor"], "to": "D3"},
        *({"piece": "anchor", "to": to} for to in ("D9", "I1", "D03", " D3", "", 27, ["D3"])),
    ],
)
def test_what_has_no_form_of_a_move_is_malformed(move):
    assert refusal(started(), move) == "malformed"


def test_a_move_is_read_by_action_before_piece_in_either_case_and_kept_without_its_notes():
    game = started(["mine"])
    assert game.copy().play(0, {"action": "pass", "piece": "anchor"}) == {"action": "pass"}
    assert game.copy().play(0, {"piece": "blade-1", "to": "c3", "claimsNode": 7}) == {
        "piece": "blade-1",
        "to": "C3",
    }
    assert game.play(0, {"action": "mine", "position": "e3"})["position"] == "E3"
