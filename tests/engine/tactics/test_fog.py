import json
from random import Random

import pytest

import engine
from engine.tactics.actions import ALL_ACTIONS, as_move
from tests.engine.tactics.diagrams import RULES, VIEWERS, play, position, shown, started

EVERY_MOVE = [as_move(action) for action in ALL_ACTIONS]


def knowledge(game, viewer):
    """All that a viewer can get from a game without having a move accepted."""
    view = game.view(viewer)
    known = [
        game.turn(viewer),
        game.history(viewer),
        game.events(viewer),
        RULES.text(view, viewer),
        RULES.picture(view),
        RULES.evaluate(view),
    ]
    if viewer in game.to_move:
        known.append(engine.bot("casual", seed=1, seconds=60, nodes=60)(game.turn(viewer)))
        for move in EVERY_MOVE:
            try:
                game.copy().play(viewer, move)
            except engine.IllegalMove as refused:
                known.append([refused.code, refused.message])
            else:
                known.append(game.preview(viewer, move))
    return json.dumps(known)


def assert_alike_to_seat_0_and_spectators(one, other):
    assert one.view(1) != other.view(1)
    for viewer in (0, None):
        assert knowledge(one, viewer) == knowledge(other, viewer)


def test_a_phantom_is_seen_only_while_adjacent_to_a_piece_of_its_enemy():
    game = position("""
        8 . . . . . . a n
        4 . . . p . . . .
        2 . A . . . . . .
        1 N . . . . . . P
    """)
    assert "phantom" not in shown(game.view(0), "enemyPieces")
    play(game, "anchor C3")
    assert shown(game.view(0), "enemyPieces")["phantom"] == "D4"
    assert "D4" in game.view(0)["watched"]
    assert [(piece["seat"], piece["id"]) for piece in game.view(None)["pieces"]] == [
        (0, "anchor"),
        (0, "nexus"),
        (1, "anchor"),
        (1, "nexus"),
        (1, "phantom"),
    ]


@pytest.mark.parametrize(("hp", "looks"), [(3, 2), (2, 1), (1, 1)])
def test_without_a_scout_a_fortified_enemy_shows_1_hp_less_but_never_below_1(hp, looks):
    board = f"8 . . . . . . a{hp} n\n1 N A . . . . . ."
    plain = position(board, second={"fortified": 0})
    scouted = position(board, first={"scout": True}, second={"fortified": 0})
    assert shown(plain.view(0), "enemyPieces", "hp")["anchor"] == looks
    assert shown(scouted.view(0), "enemyPieces", "hp")["anchor"] == hp
    assert scouted.view(None)["pieces"][2]["hp"] == looks


def test_a_scout_sees_purchases_but_no_mine_and_no_phantom():
    game = play(started(["scout"], ["mine"]), "pass", "mine E5")
    assert game.view(0)["enemyPurchases"] == ["mine"]
    assert game.view(1)["enemyPurchases"] is None
    assert "phantom" not in shown(game.view(0), "enemyPieces")
    assert "E5" not in json.dumps(game.turn(0))


def test_baskets_leave_no_trace_in_the_shop_nor_does_a_timeout():
    rich, late = engine.new_game("tactics"), engine.new_game("tactics")
    rich.play(1, {"buy": ["extra_blade", "fortify:anchor"]})
    late.skip(1)
    assert_alike_to_seat_0_and_spectators(rich, late)


def test_a_scout_in_the_basket_previews_nothing_of_the_enemys():
    game = engine.new_game("tactics")
    game.play(1, {"buy": ["extra_blade"]})
    preview = game.preview(0, {"buy": ["scout"]})
    assert (preview["turn"], preview["enemyPurchases"]) == (1, None)
    assert "blade-3" not in shown(preview, "enemyPieces")


@pytest.mark.parametrize(
    "basket", [["mine", "overclock", "scout"], ["fortify:anchor"], ["fortify:nexus"]]
)
def test_purchases_leave_no_trace_in_play(basket):
    assert_alike_to_seat_0_and_spectators(started(second=basket), started())


def test_a_mine_laid_leaves_no_trace_and_reads_like_an_unseen_phantoms_move():
    def after(action):
        return play(started(["mine"], ["mine"], map="highlands"), "blade-1 C4", action)

    mined, elsewhere, jumped = after("mine C7"), after("mine G6"), after("phantom D6")
    for viewer in (0, None):
        assert "C7" not in json.dumps([mined.turn(viewer), mined.events(viewer)])
    for _ in ("in the middle of the turn", "after it"):
        assert_alike_to_seat_0_and_spectators(mined, elsewhere)
        assert_alike_to_seat_0_and_spectators(mined, jumped)
        for game in (mined, elsewhere, jumped):
            play(game, "pass")
    assert mined.history(0)[3] == "T2: The enemy took a hidden action"
    assert mined.history(1)[3] == "T2: You laid a mine on C7"


@pytest.mark.parametrize(
    ("layout", "square"), [("highlands", "G4"), ("rift", "H6")], ids=["shield", "teleporter"]
)
def test_what_an_unseen_phantom_does_on_terrain_is_not_told(layout, square):
    def after(to):
        board = "8 . . . . . . a n\n6 . . . . . p . .\n1 N A . . . . . ."
        return play(position(board, turn=4, map=layout), f"phantom {to}")

    assert_alike_to_seat_0_and_spectators(after(square), after("D6"))


def test_a_phantom_in_a_blades_way_changes_nothing_until_the_move_is_made():
    board = "8 . . . . . . a n\n4 B . {} . . . . {}\n1 N A . . P . . ."
    assert_alike_to_seat_0_and_spectators(
        position(board.format("p", "x"), first={"mines_left": 1}),
        position(board.format("x", "p"), first={"mines_left": 1}),
    )


def test_a_hit_does_not_tell_what_an_unseen_phantom_lost():
    def after(phantom, **second):
        board = f"8 . . . . . . a n\n4 . B . {phantom} . . . .\n1 N A . . . . . ."
        return play(position(board, second=second, map="highlands"), "blade-1 E4")

    assert_alike_to_seat_0_and_spectators(after("p2'", fortified=5), after("p2", fortified=5))


def test_the_fog_stays_after_the_end():
    one = play(started(second=["mine"]), "pass", "mine C7")
    other = play(started(), "pass", "phantom D6")
    one.resign(0)
    other.resign(0)
    assert_alike_to_seat_0_and_spectators(one, other)


@pytest.mark.parametrize(
    ("start", "to", "line", "ends"),
    [
        ("4 . . . . p . . .", "C4", "Enemy phantom appeared on C4", [None, "C4"]),
        ("4 . . p . . . . .", "E4", "Enemy phantom vanished from C4", ["C4", None]),
        ("4 . . p . . . . .", "A4", "Enemy phantom C4→A4", ["C4", "A4"]),
        (
            "4 . . . . . . . p",
            "F3",
            "The enemy took a hidden action; the enemy claimed the node on F3",
            [None, None],
        ),
        (
            "4 . . . p . . . .",
            "B3",
            "The enemy took a hidden action; your blade-1 was hit on B3; it died",
            [None, None],
        ),
    ],
)
def test_of_a_phantoms_move_only_the_seen_ends_and_the_consequences_are_told(start, to, line, ends):
    board = f"8 . . . . . . a n\n{start}\n3 . B . . . . . .\n1 N A . . . . . ."
    game = play(position(board, turn=4), f"phantom {to}")
    assert game.history(0) == [f"T4: {line}"]
    assert game.events(None) == game.events(0)
    (marked,) = game.view(0)["lastActions"]
    assert [marked["from"], marked["to"]] == ends
    assert game.view(1)["lastActions"][0]["to"] == to


def test_an_explosion_is_told_to_all_with_its_square_but_not_where_the_phantom_came_from():
    board = "8 . . . . . . a n\n5 . . . X . p . .\n1 N A . . . . . ."
    game = play(position(board, turn=4), "phantom D5")
    assert game.history(None) == [
        "T4: Seat 1 took a hidden action; seat 0's mine went off on D5; "
        "seat 1's phantom was hit on D5; it died"
    ]


def test_a_phantom_that_dies_on_a_mine_does_not_give_away_the_enemys_phantom_beside_it():
    def after(rank_6):
        board = f"8 . . . . . . a n\n6 {rank_6}\n5 . . . x . P . .\n1 N A . . . . . ."
        return play(position(board), "phantom D5")

    assert_alike_to_seat_0_and_spectators(after(". . p . . . . ."), after("p . . . . . . ."))


def test_the_last_actions_are_this_turns_and_the_last_and_outlive_a_reload():
    game = play(started(), "blade-1 C3", "lockdown", "phantom D6", "anchor D3")
    reloaded = engine.load(json.loads(json.dumps(game.dump())))
    marks = [(mark["turn"], mark["action"]) for mark in reloaded.view(0)["lastActions"]]
    assert marks == [(2, "lockdown"), (2, "hidden"), (3, "move")]
    assert all(reloaded.view(viewer) == game.view(viewer) for viewer in VIEWERS)


def test_a_preview_takes_the_board_at_face_value():
    game = position(
        "8 . . . . . p a n\n4 B x . b2 . . . .\n1 N A . . . . . .", second={"fortified": 1}
    )
    preview = game.preview(0, {"piece": "blade-1", "to": "D4"})
    assert shown(preview, "yourPieces")["blade-1"] == "D4"
    assert "blade-1" in preview["lost"][1]


def test_a_preview_counts_an_unseen_phantom_as_alive():
    game = position("8 . . . . . . p n\n4 B . b . . . . .\n1 N . . . . . . .")
    assert game.preview(0, {"piece": "blade-1", "to": "C4"})["phase"] == "play"


@pytest.mark.parametrize(
    ("layout", "commanders"),
    [
        ("open", [None, "economist"]),
        ("highlands", ["tactician", "defensive"]),
        ("fortress", ["aggressive", "tactician"]),
        ("rift", ["economist", "aggressive"]),
    ],
)
def test_an_imagined_position_gives_the_same_view_and_moves_all_game_long(layout, commanders):
    chance = Random(layout)
    game = engine.new_game("tactics", map=layout, commanders=commanders)
    while game.to_move:
        seat = chance.choice(game.to_move)
        game.play(seat, chance.choice(game.valid_moves(seat)))
        for viewer in (0, 1):
            guess = engine.Game(RULES, game.setup, RULES.imagine(game.view(viewer), viewer, chance))
            assert guess.view(viewer) == game.view(viewer)
            assert guess.view(None) == game.view(None)
            assert guess.valid_moves(viewer) == game.valid_moves(viewer)


def test_imagining_guesses_at_the_phantom_the_basket_and_the_mines():
    view = play(started(), *["pass"] * 10).view(0)
    enemies = [RULES.imagine(view, 0, Random(seed)).sides[1] for seed in range(20)]
    assert len({enemy.squares for enemy in enemies}) > 5
    assert len({enemy.purchases for enemy in enemies}) > 5
    assert any(enemy.mines for enemy in enemies)
    assert not any("extra_blade" in enemy.purchases for enemy in enemies)
