import pytest

import engine
from engine.catalogue import rules_of
from engine.tactics import constants, shop
from tests.engine.tactics.diagrams import refusal, started

COMMANDERS = [None, *constants.COMMANDERS]
DEAREST = max(shop.cost(basket, 1) for basket in shop.BASKETS)


def offered(version, seat, **options):
    game = engine.new_game("tactics", rules_version=version, **options)
    return {tuple(move["buy"]) for move in game.valid_moves(seat)}


@pytest.mark.parametrize("commander", COMMANDERS)
def test_every_basket_that_version_1_allows_stays_allowed(commander):
    for gold in range(DEAREST + 1):
        options = {"gold": [gold] * 2, "commanders": [commander] * 2}
        for seat in (0, 1):
            assert offered(1, seat, **options) <= offered(2, seat, **options), gold


@pytest.mark.parametrize("commander", COMMANDERS)
def test_no_basket_carries_less_gold_into_a_series_next_game(commander):
    def carried(version, gold, basket):
        options = {"rules_version": version, "gold": [gold] * 2, "commanders": [commander] * 2}
        game = engine.new_game("tactics", **options)
        game.play(0, {"buy": list(basket)})
        game.play(1, {"buy": list(basket)})
        game.resign(0)
        return game.next_options([0, 1])["gold"]

    most = constants.GOLD + constants.MOST_GOLD_CARRIED + constants.LOSERS_GOLD
    for gold in (constants.GOLD, most):
        for basket in offered(1, 0, gold=[gold] * 2, commanders=[commander] * 2):
            then, now = carried(1, gold, basket), carried(2, gold, basket)
            assert now[0] >= then[0]
            assert now[1] >= then[1]


def test_a_stored_game_keeps_its_prices_and_its_perks():
    options = {"commanders": [None, "aggressive"]}
    old = engine.load(engine.new_game("tactics", rules_version=1, **options).dump())
    assert refusal(old, {"buy": ["fortify:phantom", "mine"]}) == "over_budget"
    assert old.view(0)["gold"] == [10, 10]
    assert started(["fortify:phantom", "mine"], **options).view(0)["gold"] == [10, 12]


def test_version_2_tells_everyone_each_seats_perk():
    view = started(commanders=["tactician", None]).view(None)
    assert view["perks"] == [
        {"bladeReach": 3, "anchorHp": 2, "freeItems": ["mine", "scout"]},
        {"bladeReach": 3, "anchorHp": 2, "freeItems": []},
    ]
    assert "perks" not in started(rules_version=1).view(None)


@pytest.mark.parametrize("version", constants.EDITIONS)
def test_each_rules_page_gives_its_own_prices_and_perks(version):
    rules, edition = rules_of("tactics", version), constants.EDITIONS[version]
    rows = [line.split("|") for line in rules.rules_text().splitlines() if line.startswith("| `")]
    for item, price in edition.prices.items():
        assert int(next(row[2] for row in rows if f"`{item}`" in row[1])) == price
    perk = f"{edition.perks['economist'].gold} more gold"
    assert perk in rules.rules_text()
    assert perk in rules.plain_rules({})
    for text in (rules.rules_text(), rules.plain_rules({})):
        assert ("2 more gold" in text) == (edition.perks["aggressive"].gold == 2)


@pytest.mark.parametrize("commander", ["aggressive", "economist"])
def test_a_commanders_hint_gives_its_gold_in_the_latest_version(commander):
    gold = constants.EDITIONS[constants.LATEST].perks[commander].gold
    assert f"{gold} more gold" in constants.COMMANDERS[commander].hint
