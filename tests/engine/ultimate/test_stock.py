import pytest

from tests.engine.ultimate.diagrams import O, Table, X

NONE = {"utility": 0, "tactical": 0, "spectacle": 0}


@pytest.mark.parametrize(
    ("version", "players", "width", "uses"),
    [
        *((1, 2, 9, (2, 2, 1)), (1, 3, 18, (4, 4, 2)), (1, 4, 27, (6, 6, 3))),
        *((2, 2, 9, (2, 6, 1)), (2, 3, 18, (6, 8, 2)), (2, 4, 27, (8, 10, 3))),
    ],
)
def test_the_board_and_the_free_uses_go_by_version_and_players(version, players, width, uses):
    table = Table(players=players, rules_version=version)
    assert (table["width"], len(table["cells"])) == (width, width * width)
    assert table["uses"] == [dict(zip(NONE, uses, strict=True))] * players
    assert table["paidUses"] == [NONE] * players


@pytest.mark.parametrize(
    ("move", "tier", "cooldown"),
    [
        ("anchor A2", "utility", 1),
        ("dictator A2", "utility", 1),
        ("placement A2", "utility", 1),
        ("emp A2", "utility", 1),
        ("push A1 down", "tactical", 1),
        ("overwrite B1", "tactical", 1),
        ("sandwich C1", "tactical", 1),
        ("bait A2", "tactical", 1),
        ("mirror A2", "tactical", 1),
        ("nuke A2", "spectacle", 2),
        ("gravity down", "spectacle", 2),
    ],
)
def test_a_special_spends_a_use_of_its_tier_and_starts_its_cooldown(move, tier, cooldown):
    table = Table("X O")
    full = table["uses"][X]
    table.play(move, sentences={"1": [0]})
    assert table["uses"] == [full | {tier: full[tier] - 1}, full]
    assert table["cooldowns"] == [{move.split()[0]: cooldown}, {}]


def test_a_cooldown_holds_one_special_for_the_movers_own_turns():
    table = Table().play("anchor A1", "anchor I9")
    assert table.refusal("anchor B1") == "cooldown"
    assert not table.listed("anchor")
    assert table.allows("placement B1")
    assert table.play("B2", "H8").allows("anchor B1")


def test_a_spectacle_rests_for_two_turns_and_timeouts_count():
    table = Table("X", uses={"spectacle": 2}).play("gravity down", "timeout", "timeout", "timeout")
    assert table.refusal("gravity up") == "cooldown"
    assert table.play("timeout", "timeout").allows("gravity up")


def test_a_spent_tier_is_refused_even_with_pay():
    table = Table(uses={"utility": 1}).play("anchor A1", "I9")
    assert table.refusal("emp E5", pay=True) == "no_uses"
    assert table.allows("mirror B1")


def test_a_paid_use_needs_pay_and_the_list_says_so():
    table = Table(uses={"utility": 1}, paid=True).play("anchor A1", "I9")
    for pay in ({}, {"pay": False}, {"pay": 1}, {"pay": "true"}):
        assert table.refusal("placement B1", **pay) == "payment_required"
    entry = table.listed("placement")[0]
    assert entry == {"type": "placement", "cell": 1, "pay": True, "tier": "utility"}
    assert "pay" not in table.listed("mirror")[0]
    assert table.game.play(X, entry) == {"type": "placement", "cell": 1, "pay": True}
    assert table.events("paid", O) == [
        {"type": "paid", "seat": X, "tier": "utility", "special": "placement", "name": "Placement"}
    ]


def test_paid_uses_stop_at_the_free_allowance():
    table = Table(uses={"utility": 1}, paid=True).play("anchor A1", "I9")
    assert table["paidUses"][X] == {"utility": 1, "tactical": 6, "spectacle": 1}
    table.play("emp E5", pay=True).play("H9")
    assert table["paidUses"][X]["utility"] == 0
    assert table.refusal("anchor B1", pay=True) == "no_uses"


def test_pay_is_not_read_while_a_free_use_is_left():
    table = Table(paid=True)
    assert table.game.play(X, table.move("anchor A1", pay=True)) == {"type": "anchor", "cell": 0}
    assert not table.events("paid")
    assert table.allows("anchor B1", pay=["anything"])


def test_credits_never_make_an_illegal_move_legal():
    table = Table(uses={"utility": 1}, paid=True).play("anchor A1", "I9")
    assert table.refusal("anchor B1", pay=True) == "cooldown"
    assert table.refusal("placement I9", pay=True) == "occupied"
    assert table.refusal("placement I9") == "occupied"


@pytest.mark.parametrize(
    "special",
    ["anchor", "dictator", "placement", "emp", "overwrite", "sandwich", "bait", "mirror", "nuke"],
)
def test_no_special_is_aimed_at_a_sealed_macro_or_a_dead_zone(special):
    table = Table("O O O | X O").play("timeout", "emp E2")
    assert table.refusal(f"{special} A2", sentences={"1": [8]}) == "sealed"
    assert table.refusal(f"{special} F1", sentences={"1": [8]}) == "dead_zone"
