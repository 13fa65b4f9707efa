import re
from xml.etree import ElementTree

import engine
from engine.tactics.actions import ALL_ACTIONS, as_move
from tests.engine.tactics.diagrams import RULES, play, position, started


def test_the_text_draws_the_board_from_its_readers_side_of_the_fog():
    game = play(started(["mine"], map="rift"), "mine E3", "blade-1 F6", "pass")
    text = RULES.text(game.view(0), 0)
    assert text.splitlines()[:11] == [
        "Gridlock Tactics, rift map. Turn 3 of 40. To move: you. Actions left: 2.",
        "",
        "8  ~    ~    bl2  ~    nex  ~    ~    ~",
        "7  ~    ~    ~    ~    anc  ~    ~    ~",
        "6  ~@   ~    ~*   ~    ~    bl1- ~    ~@",
        "5  ~    ~    ~    ~    #    ~    ~    ~",
        "4  ~    ~    ~    #    ~    ~    ~    ~",
        "3  ~@   ~    .*   .    .%   ~*   ~    ~@",
        "2  ~    .    .    ANC  .    .    .    ~",
        "1  ~    .    BL1  NEX  PHA  BL2  .    ~",
        "   A    B    C    D    E    F    G    H",
    ]
    assert "F6 opponent" in text
    assert "phantom unseen" in text


def test_the_text_draws_a_lockdown_zone_for_both_sides():
    game = started()
    game.play(0, {"action": "lockdown"})
    assert "1  ~    .    BL1= NEX= PHA= BL2  .    ~" in RULES.text(game.view(0), 0)
    assert "1  ~    ~    bl1! nex! ~!   bl2  ~    ~" in RULES.text(game.view(1), 1)


def test_the_text_says_which_piece_an_attack_takes():
    text = engine.text(position("8 . . . . . . . n\n4 B . b . . . . .\n3 a . . . . . . N").turn(0))
    assert """{"piece":"blade-1","to":"C4"} (captures the opponent's blade-1)""" in text
    assert """{"piece":"blade-1","to":"A3"} (hits the opponent's anchor, which survives)""" in text


def test_the_rules_page_shows_every_illustration_and_each_is_plain_svg():
    views = RULES.illustrations()
    assert set(re.findall(r"\(tactics/([\w-]+)\.svg\)", RULES.rules_text())) == set(views)
    for view in views.values():
        picture = RULES.picture(view)
        assert ElementTree.fromstring(picture).tag.endswith("svg")
        assert "style" not in picture


def test_every_action_has_its_own_number():
    numbers = [RULES.encode_action(as_move(action), 2) for action in ALL_ACTIONS]
    assert numbers == list(range(RULES.action_count(2)))


def test_the_evaluation_favours_pieces_and_nodes_and_is_certain_at_the_end():
    even = "8 . . . . . . a n\n1 N A {} . . . . ."

    def share(game):
        return RULES.evaluate(game.view(None))[0]

    level = share(position(even.format(".")))
    assert 0.45 < level < 0.55
    assert share(position(even.format("B"))) > 0.6
    assert share(position(even.format("."), second={"nodes": ["C6", "F6"]})) < 0.47
    game = started()
    game.resign(0)
    assert RULES.evaluate(game.view(0)) == [0, 1]


def test_the_casual_bot_takes_a_nexus_and_saves_its_own():
    bot = engine.bot("casual", seconds=60)
    attack = position("4 B . n . . . . a\n1 N A . . . . . .")
    attack.play(0, bot(attack.turn(0)))
    assert attack.result or attack.play(0, bot(attack.turn(0)))["to"] == "C4"
    defence = position("8 . . . . . . a n\n4 b . . . . . . .\n1 N . . . . . . A")
    while defence.to_move == (0,):
        defence.play(0, bot(defence.turn(0)))
    assert all(move.get("captures") != "enemy nexus" for move in defence.valid_moves(1))
