import pytest

from tests.engine.tactics.diagrams import assert_board, play, position, refusal, started, targets


def test_the_nexus_and_the_anchor_step_one_square_but_not_onto_a_friend():
    game = position("""
        8 . . . . . . a n
        2 . A . . . . . .
        1 N . . . . . . .
    """)
    assert targets(game, "nexus") == "A2 B1"
    assert targets(game, "anchor") == "A2 A3 B1 B3 C1 C2 C3"
    assert refusal(game, "anchor A1") == refusal(game, "anchor B2") == "unreachable"


def test_a_phantom_jumps_over_anything_to_the_ring_two_away():
    game = position("""
        8 . . . . . . a n
        5 . . . b . . . .
        4 . . A P . . . .
        1 N . . . . . . .
    """)
    assert targets(game, "phantom") == "B2 B3 B4 B5 B6 C2 C6 D2 D6 E2 E6 F2 F3 F4 F5 F6"


def test_a_blade_slides_up_to_three_and_passes_no_piece_that_it_sees():
    game = position("""
        8 . . . . . . . n
        6 . . . a . . . .
        4 . A . B . . . .
        1 N . . . . . . .
    """)
    assert targets(game, "blade-1") == "C4 D1 D2 D3 D5 D6 E4 F4 G4"
    assert {refusal(game, f"blade-1 {to}") for to in ("A4", "D7", "H4", "E5")} == {"unreachable"}


def test_a_wall_stops_a_blade_and_nothing_lands_on_one():
    game = position(
        """
        8 . . . . . . a n
        3 . . A B . . . .
        2 . . . . P . . .
        1 N . . . . . . .
        """,
        map="rift",
    )
    for move in ("blade-1 D4", "blade-1 D5", "anchor D4", "phantom D4"):
        assert refusal(game, move) == "unreachable"


def test_a_capture_takes_the_square():
    game = position("""
        8 . . . . . . a n
        4 . B . . b . . .
        1 N . . . . . . .
    """)
    assert_board(
        play(game, "blade-1 E4"),
        """
        8 . . . . . . a n
        4 . . . . B . . .
        1 N . . . . . . .
        """,
    )
    assert "blade-1" in game.view(None)["lost"][1]


def test_if_the_victim_lives_the_attacker_stays_with_its_shield_and_nothing_more_happens():
    game = position("""
        8 . . . . . . . n
        3 . . . B' . a+x . .
        1 N . . . . . . .
    """)
    assert_board(
        play(game, "blade-1 F3"),
        """
        8 . . . . . . . n
        3 . . . B' . a1+x . .
        1 N . . . . . . .
        """,
    )
    assert game.scores == [6, 6]
    assert refusal(game, "blade-1 F3") == "already_acted"


def test_high_ground_gives_a_shield_that_takes_a_hit_in_place_of_hp():
    game = position(
        """
        8 . . . . . . a n
        4 . B . . . b . .
        1 N . . . . . . .
        """,
        map="highlands",
    )
    assert play(game, "blade-1 D4").view(1)["enemyPieces"][0]["shield"]
    assert_board(
        play(game, "pass", "blade-1 D4"),
        """
        8 . . . . . . a n
        4 . . . B . b . .
        1 N . . . . . . .
        """,
    )


def test_moving_loses_the_shield_before_a_mine_goes_off():
    game = position("""
        8 . . . . . . a n
        4 . . . A' x . . .
        1 N B . . . . . .
    """)
    assert_board(
        play(game, "anchor E4"),
        """
        8 . . . . . . a n
        4 . . . . A1 . . .
        1 N B . . . . . .
        """,
    )


def test_a_node_stays_yours_until_the_enemy_claims_it():
    game = position("""
        8 . . . . . . a n
        5 . . b . . . . .
        1 N . B . . . . .
    """)
    play(game, "blade-1 C3", "pass", "pass", "blade-1 A3", "pass")
    assert [game.view(viewer)["nodes"][0]["owner"] for viewer in (0, 1, None)] == [
        "you",
        "enemy",
        0,
    ]
    play(game, "blade-1 C3")
    assert game.view(None)["nodes"][0] == {"pos": "C3", "owner": 1}


def test_sliding_across_a_node_does_not_claim_it():
    assert play(started(), "blade-1 C4").view(0)["nodes"][0] == {"pos": "C3", "owner": None}


@pytest.mark.parametrize(
    ("rank_6_before", "rank_6_after", "rank_3_after"),
    [
        (". . . . . . . .", ". . . . . . . B", ". . . . . . . ."),
        (". . . . . . . p", ". . . . . . . p", "B . . . . . . ."),
        (". . . . . . . C", ". . . . . . . C", "B . . . . . . ."),
    ],
)
def test_a_teleporter_carries_a_piece_unless_any_piece_is_on_its_twin(
    rank_6_before, rank_6_after, rank_3_after
):
    rest = "8 n a . . . . . .\n1 N . . . . . . ."
    game = position(f"{rest}\n6 {rank_6_before}\n3 . B . . . . . .", map="rift")
    assert_board(play(game, "blade-1 A3"), f"{rest}\n6 {rank_6_after}\n3 {rank_3_after}")


def test_a_blade_stops_at_an_unseen_phantom_and_hits_it():
    game = position("""
        8 . . . . . . a n
        4 B . p . . . . .
        1 N . . . . . . .
    """)
    assert_board(
        play(game, "blade-1 D4"),
        """
        8 . . . . . . a n
        4 . . B . . . . .
        1 N . . . . . . .
        """,
    )


def test_a_blade_crosses_its_own_mine_and_stops_at_the_first_enemy_one():
    game = position("""
        8 . . . . . . a n
        4 B2 X x x . . . .
        1 N A . . . . . .
    """)
    assert_board(
        play(game, "blade-1 D4"),
        """
        8 . . . . . . a n
        4 . X B x . . . .
        1 N A . . . . . .
        """,
    )


def test_a_capture_on_a_mined_square_can_kill_both_and_spares_the_movers_own_mine():
    game = position("""
        8 . . . . . . a n
        4 B . b+x+X . . . . .
        1 N A . . . . . .
    """)
    assert_board(
        play(game, "blade-1 C4"),
        """
        8 . . . . . . a n
        4 . . X . . . . .
        1 N A . . . . . .
        """,
    )
    kinds = [event["type"] for event in game.events(None)]
    assert kinds == ["move", "hit", "death", "explosion", "hit", "death"]


def test_a_mover_that_dies_on_high_ground_gains_no_shield_and_one_that_lives_does():
    game = position(
        """
        8 . . . . . . a n
        5 B x . A x . . .
        1 N C . . . . . .
        """,
        map="highlands",
    )
    assert_board(
        play(game, "blade-1 B5", "anchor E5"),
        """
        8 . . . . . . a n
        5 . . . . A1' . . .
        1 N C . . . . . .
        """,
    )


def test_a_mine_takes_nothing_from_the_nexus_or_the_last_other_piece_and_is_gone():
    game = position("""
        8 . . . . . . a n
        2 x . x . . . . .
        1 N . B . . . . .
    """)
    assert_board(
        play(game, "nexus A2", "blade-1 C4"),
        """
        8 . . . . . . a n
        2 N . B . . . . .
        """,
    )


def test_a_phantom_may_not_attack_a_vital_piece_that_it_sees():
    board = """
        6 . . . n . b . .
        4 . . . P . . . .
        1 N . . . . . . {}
    """
    two_left, three_left = position(board.format(".")), position(board.format("a"))
    assert refusal(two_left, "phantom D6") == refusal(two_left, "phantom F6") == "unreachable"
    assert refusal(three_left, "phantom D6") == "unreachable"
    assert "F6" in targets(three_left, "phantom")


def test_a_phantom_takes_neither_shield_nor_hp_from_an_unseen_vital_phantom():
    board = """
        8 . . . . . . . n
        6 . . . p' . . . .
        4 . . . P . . . .
        1 N . . . . . . .
    """
    assert_board(play(position(board), "phantom D6"), board)


def test_the_notes_on_a_move_go_by_what_the_mover_sees():
    board = """
        8 . . . . . . . n
        6 . . a . . . . .
        3 c' . B . . b2 . .
        2 . . . . . . A .
        1 N . . . . . . .
    """

    def noted(**first):
        game = position(board, first=first, second={"fortified": 1})
        return {
            move.pop("to"): move
            for move in game.valid_moves(0)
            if move.pop("piece", None) == "blade-1" and len(move) > 1
        }

    assert noted() == {
        "A3": {"hits": "enemy blade"},
        "C6": {"hits": "enemy anchor"},
        "F3": {"captures": "enemy blade", "claimsNode": True},
    }
    assert noted(scout=True)["F3"] == {"hits": "enemy blade"}
    assert noted(nodes=["F3"])["F3"] == {"captures": "enemy blade"}
