from itertools import islice, product

import pytest

import engine
from benchmarks.review_hits.planting import KINDS, planted_in
from engine.bots.weighing import Weighing
from engine.review import accuracy_of, findings_in, judging
from engine.review.findings import finding_for, is_suspect, look_at
from engine.tactics.notation import short_move
from tests.engine.tactics.diagrams import play, position
from tests.engine.ultimate.diagrams import Table, with_macros
from tests.support.proofs import wins_within


@pytest.fixture(autouse=True)
def _quick_looks(monkeypatch):
    monkeypatch.setattr(judging, "FIRST_LOOK", 0.05)
    monkeypatch.setattr(judging, "SECOND_LOOK", 0.3)


def judged(game, move):
    return finding_for(game, {"seat": game.to_move[0], "move": move}, 1)


def test_a_proved_win_is_no_slip_and_handing_it_over_is_a_blunder():
    table = with_macros("X X x\nO O o\n# # #", variant="classic")
    assert judged(table.game, table.move("I1"))["loss"] == 0
    slip = judged(table.game, table.move("I5"))
    assert (slip["label"], slip["note"], slip["loss"]) == ("blunder", "allowed_loss", 1)
    assert slip["best"] == table.move("I1")


def test_the_answer_to_a_longer_puzzle_is_no_slip():
    for puzzle in islice(engine.puzzles("classic", "review"), 4):
        assert judged(puzzle.game, puzzle.answers[0])["label"] is None


@pytest.mark.parametrize(("hidden", "name"), [("x", "mine"), ("p2", "phantom")])
def test_what_a_seat_could_not_see_is_bad_luck_and_changes_no_verdict(hidden, name):
    def board(on_d4, on_h6):
        rows = ["8 . . . . . . a n", f"6 . . . . . . . {on_h6}", f"4 . . . {on_d4} . . . ."]
        return position("\n".join([*rows, "2 . . . B . . . .", "1 N A . . . . . ."]))

    move = short_move("blade-1 D4")
    unlucky = judged(board(hidden, "p" if name == "mine" else "."), move)
    lucky = judged(board(".", "p"), move)
    assert (unlucky["badLuck"], lucky["badLuck"]) == (name, None)
    assert unlucky | {"badLuck": None} == lucky


def test_a_bait_is_bad_luck_and_is_judged_as_a_decoy_is():
    tables = [Table(drawing) for drawing in ("O! . . O~", "O~ . . O!")]
    bait, decoy = (judged(table.game, table.move("A1")) for table in tables)
    assert (bait["badLuck"], bait | {"badLuck": None}) == ("bait", decoy)


def test_the_first_action_of_a_winning_turn_is_judged_with_the_second():
    game = position("8 . . . . B . n2 .\n6 . . . . . . C a\n1 N A . . . . . .")
    assert judged(game, short_move("blade-1 G8"))["loss"] == 0
    assert judged(game, short_move("pass"))["label"]


def test_a_quiet_step_that_traps_the_nexus_is_found_in_an_even_ending():
    sides = {"first": {"nodes": ["C3", "F3"], "charges": 1}, "second": {"nodes": ["C6", "F6"]}}
    for side in sides.values():
        side["scout"] = True
    game = position("6 . . . . . b . .\n5 n . A . . . . .\n2 N . . . . . . .", 29, **sides)
    slip = judged(play(game, "nexus A3"), short_move("anchor C4"))
    assert (slip["note"], slip["best"]) == ("missed_win", short_move("anchor B5"))


@pytest.mark.parametrize(("kind", "turns"), [*product(KINDS, (1, 2))])
def test_the_prover_finds_what_a_blind_search_misses(kind, turns, monkeypatch):
    monkeypatch.setattr(judging, "weigh", lambda _, moves, __: Weighing(moves[0], 0, [0], 1))
    monkeypatch.setattr(judging, "LOPSIDED", -1)
    form = engine.forms["classic"]
    plantings = (planted_in(form, str(seed), kind, turns, 2000) for seed in range(30))
    game, move = next(filter(None, plantings))
    if (kind, turns) == ("thrown win", 2):
        # A longer win is sought only behind the search's own best move.
        best = next(m for m in game.valid_moves(game.to_move[0]) if wins_in_two(game, m))
        monkeypatch.setattr(judging, "weigh", lambda *_: Weighing(best, 0, [0], 1))
    assert judged(game, move)["label"] == "blunder"


def wins_in_two(game, move):
    seat = game.to_move[0]
    return wins_within(game.rules, game.rules.advance(game.state, seat, move), seat, 1, 2000)


def test_a_paid_move_is_judged_and_never_recommended():
    table = Table(paid=True)
    while not (paid := [move for move in table.game.valid_moves(table.seat) if move.get("pay")]):
        moves = table.game.valid_moves(table.seat)
        table.game.play(table.seat, next((m for m in moves if m["type"] == "anchor"), moves[0]))
    found = judged(table.game, paid[0])
    assert found["note"] is None
    assert found["best"] == found["move"] or "pay" not in found["best"]


def test_a_suspect_is_cleared_if_the_deeper_look_disagrees(monkeypatch):
    game = engine.new_game("ultimate", variant="classic")
    monkeypatch.setattr(
        "engine.review.findings.judge",
        lambda _turn, move, again: judging.Judgement(move, 0.01 if again else 0.5),
    )
    action = {"seat": 0, "move": game.valid_moves(0)[0]}
    assert is_suspect(look_at(game, action, 1))
    assert finding_for(game, action, 1)["label"] is None


def test_shopping_timeouts_openings_and_resigning_are_not_scored():
    actions = [
        {"seat": 1, "move": {"buy": []}},
        {"seat": 0, "timeout": True},
        {"seat": 0, "move": {"action": "pass"}, "opening": True},
        {"seat": 1, "timeout": True},
        {"seat": 1, "resign": True},
    ]
    record = {"game": "tactics", "players": 2, "seed": "", "rulesVersion": 1, "options": {}}
    findings = list(findings_in({**record, "actions": actions}))
    assert [each["note"] for each in findings] == [
        "shop",
        "timeout",
        "opening",
        "timeout",
        "resign",
    ]
    assert [each["number"] for each in findings if each["best"] and not each["move"]] == [4]
    assert {(each["loss"], each["label"]) for each in findings} == {(0, None)}
    assert accuracy_of(findings, 0) is accuracy_of(findings, 1) is None


def test_an_old_version_is_judged_by_its_own_rules():
    game = engine.new_game("laundry", rules_version=1)
    first = game.play(0, game.valid_moves(0)[0])
    assert judged(game, first)["move"] == first  # Version 2 bars this hand-back.
