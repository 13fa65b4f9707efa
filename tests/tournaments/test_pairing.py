from collections import Counter
from itertools import product
from random import Random

import pytest

from tournaments.formats.swiss import usual_rounds
from tournaments.rules import pairing
from tournaments.rules.bracket import opening_seeds
from tournaments.rules.pairing import Contender, pair_round

SEEDS = ["a", "b", "c", "d", "e"]


def field_after(players, *results, owners=None):
    """Results read as on a sheet: "1>2" is a win, "1=2" a draw, and "5" a bye."""
    score, byes = Counter(), Counter()
    met, starts = {key: set() for key in players}, {key: [] for key in players}
    for result in results:
        a, *rest = map(int, result.replace("=", ">").split(">"))
        score[a] += 1 if "=" in result else 3
        byes[a] += not rest
        for b in rest:
            score[b] += "=" in result
            met[a].add(b), met[b].add(a), starts[a].append(True), starts[b].append(False)
    return [
        Contender(key, score[key], met[key], (owners or {}).get(key), starts[key], byes[key])
        for key in players
    ]


def unordered(paired):
    return {frozenset(pair) for pair in paired.pairs}


def cost_of(field, pairs, bye):
    """The rules in their order, worked out with none of the pairing's own code."""
    by_key = {each.key: each for each in field}
    both = [(by_key[a], by_key[b]) for a, b in pairs]
    starts = {each.key: list(each.first_moves) for each in field}
    for a, b in pairs:
        starts[a].append(True), starts[b].append(False)
    return (
        sum(b.key in a.opponents for a, b in both),
        bye and by_key[bye].byes,
        bye and by_key[bye].score,
        sum(abs(a.score - b.score) for a, b in both),
        sum((a.score - b.score) ** 2 for a, b in both),
        sum(a.owner is not None and a.owner == b.owner for a, b in both),
        sum(starts[key][-3:] in ([True] * 3, [False] * 3) for pair in pairs for key in pair),
        sum((2 * sum(each) - len(each)) ** 2 for each in starts.values()),
    )


def every_round(keys):
    if len(keys) % 2:
        for bye in keys:
            yield from ((pairs, bye) for pairs, _ in every_round([k for k in keys if k != bye]))
    elif not keys:
        yield [], None
    else:
        for other in keys[1:]:
            rests = every_round([key for key in keys[1:] if key != other])
            for (rest, _), pair in product(rests, [(keys[0], other), (other, keys[0])]):
                yield [pair, *rest], None


def random_field(chance, size, rounds, paired=False):
    players, results = list(range(1, size + 1)), []
    owners = {key: chance.choice(["Alice", "Bob", None, None]) for key in players}
    for number in range(rounds):
        order = chance.sample(players, size)
        pairs, bye = zip(order[::2], order[1::2], strict=False), order[-1] if size % 2 else None
        if paired:
            pairs, bye, _ = pair_round(field_after(players, *results), str(number))
        results += [chance.choice([f"{a}>{b}", f"{b}>{a}"] * 3 + [f"{a}={b}"]) for a, b in pairs]
        results += [str(bye)] if bye else []
    return field_after(players, *results, owners=owners)


def test_pairing_equals_brute_force_on_small_random_fields():
    chance = Random(1)
    for _case in range(80):
        field = random_field(
            chance, chance.choice([2, 3, 4, 5, 5, 6, 6, 6, 7, 7, 8]), chance.randint(0, 6)
        )
        keys = [each.key for each in field]
        paired = pair_round(field, str(chance.random()))
        found = cost_of(field, paired.pairs, paired.bye)
        assert sorted(filter(None, [*sum(paired.pairs, ()), paired.bye])) == keys
        assert found == min(cost_of(field, *each) for each in every_round(keys))
        assert paired.rematches == found[0]


@pytest.mark.parametrize(("size", "rounds"), [(61, 1), (100, 2), (121, 2), (151, 3)])
def test_cutting_a_large_field_costs_no_rematch_gap_or_fairer_bye(size, rounds, monkeypatch):
    field = random_field(Random(size), size, rounds, paired=True)
    blocks = []
    real = pairing._cheapest_pairs
    monkeypatch.setattr(pairing, "_cheapest_pairs", lambda *a: blocks.append(1) or real(*a))
    in_blocks = pair_round(field, "seed")
    assert len(blocks) > 1
    monkeypatch.setattr(pairing, "_blocks", lambda line, margin: [line])
    whole = pair_round(field, "seed")
    assert cost_of(field, *in_blocks[:2])[:5] == cost_of(field, *whole[:2])[:5]


def test_a_whole_event_has_no_rematch_and_no_second_bye():
    field = random_field(Random(0), 41, usual_rounds(41), paired=True)
    assert {len(each.opponents) + each.byes for each in field} == {usual_rounds(41)}
    assert max(each.byes for each in field) == 1


@pytest.mark.parametrize("seed", SEEDS)
def test_two_threes_that_have_all_met_need_exactly_one_rematch(seed):
    results = [f"{a}>{b}" for a, b in product([1, 2, 3], [4, 5, 6])]
    assert pair_round(field_after(range(1, 7), *results), seed).rematches == 1


@pytest.mark.parametrize("seed", SEEDS)
def test_a_wide_gap_is_better_than_a_rematch(seed):
    field = field_after(range(1, 5), "1>2", "3>4", "1>3", "2>4")
    assert unordered(pair_round(field, seed)) == {frozenset({1, 4}), frozenset({2, 3})}


@pytest.mark.parametrize("seed", SEEDS)
def test_the_bye_goes_to_the_lowest_of_those_who_have_had_fewest(seed):
    results = ["1>2", "3>4", "5", "1>5", "2>3", "4", "1>4", "2>5", "3"]
    assert pair_round(field_after(range(1, 6), *results), seed).bye == 2


@pytest.mark.parametrize("seed", SEEDS)
def test_one_owners_players_are_kept_apart_and_the_first_move_changes_hands(seed):
    owners = {1: "Alice", 3: "Alice", 5: "Bob", 7: "Bob"}
    field = field_after(range(1, 9), "1=2", "3=4", "5=6", "7=8", owners=owners)
    assert sorted(first for first, _second in pair_round(field, seed).pairs) == [2, 4, 6, 8]


def test_a_seed_gives_one_round_whatever_the_order_of_the_field():
    field = random_field(Random(3), 30, 2)
    assert pair_round(field, "x") == pair_round(field[::-1], "x") != pair_round(field, "y")


def test_nobody_and_one_player_make_no_pair():
    assert pair_round([], "x") == ([], None, 0)
    assert pair_round([Contender(7)], "x") == ([], 7, 0)


def test_rounds_fit_the_field():
    assert [usual_rounds(n) for n in (2, 3, 4, 5, 8, 9, 800)] == [1, 2, 3, 4, 4, 5, 11]


def test_the_bracket_keeps_the_best_seeds_apart_and_gives_them_the_byes():
    assert opening_seeds(8) == [(1, 8), (4, 5), (2, 7), (3, 6)]
    assert opening_seeds(4) == [(1, 4), (2, 3)]
    assert opening_seeds(6) == [(1, None), (4, 5), (2, None), (3, 6)]
    assert opening_seeds(2) == [(1, 2)]
