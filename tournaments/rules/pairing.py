"""Pairs one round by score, as a cheapest perfect matching."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, groupby
from random import Random
from typing import NamedTuple

Habit = tuple[int, int]
"""First moves less second moves; and the current run of either, as -2 to 2."""


@dataclass(frozen=True)
class Contender:
    key: int
    score: int = 0
    opponents: Collection[int] = frozenset()
    owner: str | None = None
    first_moves: Sequence[bool] = ()
    """For each match so far, whether this contender started it."""
    byes: int = 0


class PairedRound(NamedTuple):
    pairs: list[tuple[int, int]]
    """Top board first. The first of each pair moves first."""
    bye: int | None
    rematches: int


class Cost(NamedTuple):
    """Any amount of one outweighs all of those below it."""

    rematch: int = 0
    byes_had: int = 0
    score_of_bye: int = 0
    gap: int = 0
    squared_gap: int = 0
    same_owner: int = 0
    three_running: int = 0
    uneven_first_moves: int = 0


_NOBODY = Contender(key=-1)
"""Whoever is paired with this has the bye."""


def pair_round(field: Collection[Contender], seed: str) -> PairedRound:
    """The same field and seed give the same round, in whatever order the field is listed."""
    most_met = max((len(each.opponents) for each in field), default=0)
    line = _lined_up(field, seed)
    may_sit_out: Collection[Contender] = ()
    if len(line) % 2:
        may_sit_out = _make_room_for_bye(line, most_met)
    bye_keys = {each.key for each in may_sit_out}
    pairs, bye, rematches = [], None, 0
    for block in _blocks(line, margin=3 * (most_met + 1)):
        for one, other in _cheapest_pairs(block, bye_keys):
            if _NOBODY in (one, other):
                bye = max(one.key, other.key)
            else:
                pairs.append(_in_seat_order(one, other))
                rematches += other.key in one.opponents
    return PairedRound(pairs, bye, rematches)


def _lined_up(field: Collection[Contender], seed: str) -> list[Contender]:
    """By score. Those due a first move are spread evenly, so that every block has its share."""
    shuffled = sorted(field, key=lambda each: each.key)
    Random(seed).shuffle(shuffled)

    def kind(each: Contender) -> tuple[int, Habit]:
        return each.score, _habit(each)

    depth: dict[int, float] = {}
    for _kind, members in groupby(sorted(shuffled, key=kind), key=kind):
        alike = list(members)
        depth |= {each.key: (place + 0.5) / len(alike) for place, each in enumerate(alike)}
    return sorted(shuffled, key=lambda each: (-each.score, depth[each.key]))


def _make_room_for_bye(line: list[Contender], most_met: int) -> list[Contender]:
    """Puts nobody into the line, and returns those who may be paired with nobody."""
    if len(line) - 1 < 2 * (most_met + 1):
        line.append(_NOBODY)
        return line[:-1]
    # In a field this large any bye leaves a round free of rematches (Dirac's theorem).
    least = min((each.byes, each.score) for each in line)
    due = [each for each in line if (each.byes, each.score) == least]
    end_of_group = sum(each.score >= due[-1].score for each in line)
    line.remove(due[-1])
    line[end_of_group - 1 : end_of_group - 1] = [due[-1], _NOBODY]
    return due


def _blocks(line: list[Contender], margin: int) -> Iterator[list[Contender]]:
    """Cuts only deep inside a run of equal scores, where it costs neither a rematch nor gap."""
    start = 0
    for cut in range(0, len(line) - margin, 2):
        if cut - start < margin:
            continue
        around = line[cut - margin : cut + margin + 1]
        if around[0].score == around[-1].score and all(each is not _NOBODY for each in around):
            yield line[start:cut]
            start = cut
    yield line[start:]


def _cheapest_pairs(
    block: list[Contender], bye_keys: Collection[int]
) -> list[tuple[Contender, Contender]]:
    import rustworkx  # Only a process that pairs needs its 3 MB.

    edges = list(_costed_edges(block, bye_keys))
    weights = _weights({cost for _one, _other, cost in edges}, pairs=len(block) // 2)
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(i, j, weights[cost]) for i, j, cost in edges])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [(block[i], block[j]) for i, j in sorted(map(sorted, matching))]


def _costed_edges(
    block: list[Contender], bye_keys: Collection[int]
) -> Iterator[tuple[int, int, Cost]]:
    playing = [(i, each, _habit(each)) for i, each in enumerate(block) if each is not _NOBODY]
    for (i, one, ones), (j, other, others) in combinations(playing, 2):
        rematch, gap = other.key in one.opponents, one.score - other.score
        same_owner = one.owner is not None and one.owner == other.owner
        yield i, j, _cost_of_pair(rematch, gap, same_owner, ones, others)
    if len(playing) < len(block):
        nobody = block.index(_NOBODY)
        for i, each, (lead, _run) in playing:
            if each.key in bye_keys:
                cost = Cost(byes_had=each.byes, score_of_bye=each.score, uneven_first_moves=lead**2)
                yield i, nobody, cost


def _weights(costs: Collection[Cost], pairs: int) -> dict[Cost, int]:
    """Each cost as one positive integer, the cheapest the heaviest."""
    scales = [pairs * max(tier) + 1 for tier in zip(*costs, strict=True)]
    totals = dict.fromkeys(costs, 0)
    for cost in costs:
        for amount, scale in zip(cost, scales, strict=True):
            totals[cost] = totals[cost] * scale + amount
    ceiling = max(totals.values(), default=0) + 1
    return {cost: ceiling - total for cost, total in totals.items()}


@cache
def _cost_of_pair(rematch: bool, gap: int, same_owner: bool, one: Habit, other: Habit) -> Cost:
    seating = min(_cost_of_seating(one, other), _cost_of_seating(other, one))
    return Cost(rematch, 0, 0, gap, gap * gap, same_owner, *seating)


def _cost_of_seating(first: Habit, second: Habit) -> tuple[int, int]:
    three_running = (first[1] == 2) + (second[1] == -2)
    return three_running, (first[0] + 1) ** 2 + (second[0] - 1) ** 2


def _in_seat_order(one: Contender, other: Contender) -> tuple[int, int]:
    ones, others = _habit(one), _habit(other)
    # All else being equal, whoever started last time goes second.
    if (_cost_of_seating(ones, others), ones[1]) <= (_cost_of_seating(others, ones), others[1]):
        return one.key, other.key
    return other.key, one.key


def _habit(contender: Contender) -> Habit:
    signs = [1 if started else -1 for started in contender.first_moves]
    return sum(signs), sum(signs[-2:]) or sum(signs[-1:])
