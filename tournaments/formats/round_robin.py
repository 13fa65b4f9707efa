"""Everybody meets everybody else once, by Berger's tables."""

from django.utils.translation import gettext_lazy as _

from tournaments.formats.facts import Facts
from tournaments.formats.interface import (
    HEAD_TO_HEAD,
    Figure,
    Format,
    Outlook,
    Pair,
    Pairings,
    Plan,
    added,
)
from tournaments.rules.standings import DRAW, WIN, Standing, in_order

SHARE_OF_OPPONENT = {WIN: 1.0, DRAW: 0.5}

SONNEBORN_BERGER = Figure(
    "sonnebornBerger",
    "sonneborn berger",
    _("Quality of wins"),
    _(
        "The points of each opponent beaten, and half the points of each one drawn with. "
        "Also called Sonneborn-Berger."
    ),
    lambda row: sum(row.own_addends),
    lambda row: added(f"{each:g}" for each in row.own_addends),
    decimals=-1,
)


class RoundRobin(Format):
    name = "round_robin"
    title = _("Round robin")
    summary = _("Everybody meets everybody else once.")
    scoring = _(
        "A win is 3 points, and a draw 1. A tie goes to whoever’s wins and draws came against "
        "players with more points, then to the winner head-to-head. Those still level share a "
        "place."
    )
    figures = (SONNEBORN_BERGER, HEAD_TO_HEAD)
    most_entrants = 256
    bye_is_a_win = False
    has_fixed_field = True
    has_cross_table = True

    def outlook(self, plan: Plan, entrants: int) -> Outlook:
        each = max(entrants - 1, 0)
        return Outlook(each + entrants % 2 if each else 0, 0, each, each, entrants * each // 2)

    def pairings(self, facts: Facts, seed: str) -> Pairings:
        """Whoever is out keeps their turn, so that each opponent they had left has a walkover."""
        field = [key for match in facts.in_round(1) for key in match.sides] or facts.still_in
        if sum(facts.entrants[key].is_in for key in field) < 2:
            return Pairings({})
        field.sort(key=lambda key: (facts.entrants[key].lot, key))
        return Pairings(dict(enumerate(_berger_round(field, facts.rounds_paired), 1)))

    def table(self, facts: Facts) -> list[Standing]:
        rows = facts.tally(facts.matches, facts.closed_rounds)
        points = {row.key: row.points for row in rows}
        for row in rows:
            row.own_addends = [
                SHARE_OF_OPPONENT[term.points] * points[term.opponent]
                for term in row.terms
                if term.opponent is not None and term.points
            ]
        return in_order(
            rows,
            facts.lots,
            lambda row: (row.points, sum(row.own_addends)),
            then=lambda row: (row.head_to_head or 0,),
        )

    def is_over(self, facts: Facts) -> bool:
        return facts.table_is_complete


def _berger_round(field: list[int], index: int) -> list[Pair]:
    """An odd number stand in a circle, and pair off across it from one who is at its head.

    That one meets the last of an even field, or sits out. The head moves half-way round each time,
    which makes the first move alternate.
    """
    circle = field if len(field) % 2 else field[:-1]
    size = len(circle)
    head = index * (size + 1) // 2 % size
    pairs: list[Pair] = [
        (circle[(head + step) % size], circle[head - step]) for step in range(1, size // 2 + 1)
    ]
    if len(field) % 2:
        return [*pairs, (circle[head], None)]
    return [(field[-1], circle[head]) if index % 2 else (circle[head], field[-1]), *pairs]
