"""For a set time, whoever is free is paired at once with somebody near them in the table."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from random import Random

from django.utils.translation import gettext_lazy as _

from tournaments.formats.facts import Facts
from tournaments.formats.interface import Figure, Format, Outlook, Pair, Pairings, Plan
from tournaments.rules.standings import POINTS, WIN, Standing, in_order

NEIGHBOURS_CONSIDERED = 6


def _wins(row: Standing) -> int:
    return sum(term.points == WIN for term in row.terms)


WINS = Figure("wins", "wins", _("Wins"), _("Matches won."), _wins)
MATCHES = Figure(
    "matches",
    "matches",
    _("Played"),
    _("Matches that ended in time. Their number breaks no tie."),
    lambda row: len(row.terms),
)


class Arena(Format):
    name = "arena"
    title = _("Arena")
    summary = _("Play as many games as the time allows. Join, pause or leave at any moment.")
    scoring = _(
        "A win is 3 points, and a draw 1. A tie goes to whoever has more wins, and those still "
        "level share a place. A match that is in play at the end doesn’t count."
    )
    figures = (WINS, MATCHES)
    settings = ()
    most_entrants = 1000
    is_continuous = True

    def outlook(self, plan: Plan, entrants: int) -> Outlook:
        return Outlook(table_rounds=1)

    def pairings(self, facts: Facts, seed: str) -> Pairings:
        pairs = _Lobby(facts, seed).pairs()
        last_board = facts.matches[-1].board if facts.matches else 0
        return Pairings(dict(enumerate(pairs, last_board + 1)))

    def table(self, facts: Facts) -> list[Standing]:
        rows = facts.tally(facts.matches)
        return in_order(rows, facts.lots, lambda row: (row.points, _wins(row)))

    def is_over(self, facts: Facts) -> bool:
        return facts.time_is_up

    def takes_late_entries(self, rounds_paired: int, table_rounds: int) -> bool:
        return True


class _Lobby:
    """Those who are free, best first, and what has gone before."""

    def __init__(self, facts: Facts, seed: str) -> None:
        self.facts = facts
        self.last_opponent: dict[int, int] = {}
        self.last_board: dict[int, int] = {}
        self.extra_first_moves = Counter[int]()
        points, busy = Counter[int](), set[int]()
        for _round, board, a, b, result, _played in facts.matches:
            assert b is not None
            self.last_opponent[a], self.last_opponent[b] = b, a
            self.last_board[a] = self.last_board[b] = board
            self.extra_first_moves[a] += 1
            self.extra_first_moves[b] -= 1
            if result:
                points[a] += POINTS[result][0]
                points[b] += POINTS[result][1]
            else:
                busy |= {a, b}
        willing = sorted(key for key in facts.still_in if not facts.entrants[key].is_paused)
        self.others_will_be_free = not busy.isdisjoint(willing)
        Random(seed).shuffle(willing)
        willing.sort(key=lambda key: -points[key])
        self.place = {key: place for place, key in enumerate(willing)}
        self.free = [key for key in willing if key not in busy]

    def pairs(self) -> list[Pair]:
        """As many as can be. If nobody else will come free, even a rematch beats waiting."""
        import rustworkx  # Only a process that pairs needs its 3 MB.

        edges = list(self._edges(is_choosy=True))
        if not edges and not self.others_will_be_free:
            edges = list(self._edges(is_choosy=False))
        graph = rustworkx.PyGraph[int, int]()
        graph.add_nodes_from(self.free)
        graph.add_edges_from(edges)
        matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
        return [self._seated(self.free[i], self.free[j]) for i, j in sorted(map(sorted, matched))]

    def _edges(self, *, is_choosy: bool) -> Iterator[tuple[int, int, int]]:
        """Whoever was paired last is the one to be left over. Then the gaps are least."""
        free, widest = self.free, len(self.place) ** 2
        latest_first = sorted(free, key=lambda key: -self.last_board.get(key, 0))
        waited = {key: order * widest * len(free) for order, key in enumerate(latest_first)}
        for i, one in enumerate(free):
            below = range(i + 1, len(free))
            allowed = (j for j in below if not is_choosy or self._may_meet(one, free[j]))
            for j in islice(allowed, NEIGHBOURS_CONSIDERED):
                gap = self.place[free[j]] - self.place[one]
                yield i, j, waited[one] + waited[free[j]] + widest - gap**2

    def _may_meet(self, one: int, other: int) -> bool:
        if self.last_opponent.get(one) == other or self.last_opponent.get(other) == one:
            return False
        owner, others_owner = (self.facts.entrants[key].owner for key in (one, other))
        return not (self.facts.has_stakes and owner and owner == others_owner)

    def _seated(self, higher: int, lower: int) -> Pair:
        """Whoever has had fewer first moves has this one; failing that, the lower in the table."""
        is_due = self.extra_first_moves[higher] < self.extra_first_moves[lower]
        return (higher, lower) if is_due else (lower, higher)
