"""Alpha-beta search of a guessed position, on a tree that is kept from one depth to the next.

The less a line promises to change the choice, the less deep it is searched.
"""

from collections.abc import Hashable
from math import inf
from operator import attrgetter
from typing import Any

from engine.bots.thinking import WIN, Budget, OutOfBudget
from engine.rules import Rules, SearchPlan
from engine.values import Move

MOST_POSITIONS = 500_000
"""Bounds the memory that a move takes, however long it is given."""
MOST_KEPT_STATES = 20_000
"""States are big. After this many, one is kept only if the search goes on from it."""
PROVED = WIN / 2
"""Beyond this, a worth is a forced win or loss."""
MOST_REDUCTION = 4.0
_WORTH = attrgetter("worth")


class Branch:
    """A move, and what is known of the play after it. Its worths are to the seat that makes it."""

    __slots__ = (
        "actions",
        "branches",
        "chooser",
        "depth",
        "high",
        "low",
        "move",
        "mover",
        "origin",
        "state",
        "untried",
        "worth",
    )

    origin: Any
    chooser: int
    move: Move
    state: Any
    """The position after the move, or None if it wasn't kept."""
    mover: int | None
    """Who moves there. None if the search ends there."""
    actions: int
    """How many the chooser has left of its turn."""
    worth: float
    """At first sight, and then by the latest search."""
    depth: float
    """Of that search. It is 0 before any, and infinite once a deeper one could learn no more."""
    low: float
    high: float
    """That search put the worth between these."""
    branches: list["Branch"]
    untried: list[Move]
    """The likeliest last."""


class Lookahead:
    """For two seats. A worth is in the units of `Rules.appraise`, and depth is in actions."""

    def __init__(self, rules: Rules[Any], seat: int, plan: SearchPlan, budget: Budget) -> None:
        self._rules = rules
        self._seat = seat
        self._plan = plan
        self._budget = budget
        self._known: dict[Hashable, Branch] = {}
        """By fingerprint, so that two orders of the same actions share one search."""
        self._refutations: dict[int, Move] = {}
        """By ply, the move that last cut a search short. It often does so again."""
        self._reduction_rate = 0.0
        self.horizons = 0
        """How often a line has been cut short. While it grows, a deeper search can learn more."""

    def be_selective(self) -> None:
        """Until this is called, every line is searched to the full depth."""
        self._reduction_rate = 1 / (self._plan.margin * self._plan.clear_lead)

    def sprout(self, state: Any, chooser: int, move: Move, ply: int = 0) -> Branch:
        """Each position is appraised here, and counted, once."""
        rules, budget, plan = self._rules, self._budget, self._plan
        if not budget.spend() or budget.positions > MOST_POSITIONS:
            raise OutOfBudget
        after, branch = rules.advance(state, chooser, move), Branch()
        if ply and plan.fingerprint:
            known = self._known.setdefault(plan.fingerprint(after), branch)
            if known is not branch and known.chooser == chooser:
                return known
        branch.origin, branch.chooser, branch.move, branch.depth = state, chooser, move, 0.0
        branch.state = after if budget.positions <= MOST_KEPT_STATES else None
        if movers := rules.to_move(after):
            worth = rules.appraise(after, self._seat)
            mover = None if plan.ends_at and plan.ends_at(after) else movers[0]
        else:
            worth, mover = self._outcome(after, ply), None
        branch.worth = worth if chooser == self._seat else -worth
        branch.mover = mover
        branch.actions = rules.actions_remaining(after) if mover == chooser else 0
        return branch

    def follow(
        self,
        branch: Branch,
        depth: float,
        actions: int,
        floor: float = -inf,
        ceiling: float = inf,
        ply: int = 0,
    ) -> float:
        """A move's worth. Beyond the floor or the ceiling, it is only a bound.

        `depth` and `actions` are those left before the move.
        """
        if branch.mover is None:
            return branch.worth
        used = actions - branch.actions
        # A move that buys actions shows its worth only when they are taken.
        rate = self._reduction_rate if used > 0 else 0.0
        searched = -inf
        while True:
            worth, left = branch.worth, depth - used
            if worth < floor:
                left -= min((floor - worth) * rate, MOST_REDUCTION)
            elif worth > ceiling:
                left -= min((worth - ceiling) * rate, MOST_REDUCTION)
            # A shallow search that surprises is made again, as deep as its answer deserves.
            if left < searched + 0.5:
                return worth
            searched = left
            if branch.depth:
                is_answered = branch.low >= ceiling or branch.high <= floor
                if branch.depth >= left and (is_answered or branch.low == branch.high):
                    self.horizons += branch.depth < inf
                    return worth
            elif left < 0.5:
                self.horizons += 1
                return worth
            self._search(branch, max(left, 0.5), floor, ceiling, ply + 1)

    def _search(self, stem: Branch, depth: float, floor: float, ceiling: float, ply: int) -> None:
        horizons = self.horizons
        if stem.actions:
            worth = self._best(stem, depth, floor, ceiling, ply)
        else:
            worth = -self._best(stem, depth, -ceiling, -floor, ply)
        stem.worth = worth
        stem.low = worth if worth > floor else -inf
        stem.high = worth if worth < ceiling else inf
        stem.depth = inf if horizons == self.horizons else depth

    def _best(self, stem: Branch, depth: float, floor: float, ceiling: float, ply: int) -> float:
        """What the seat that moves after the stem can get."""
        rules, mover = self._rules, stem.mover
        assert mover is not None
        if not stem.depth:
            self._open(stem, mover, ply)
        state, branches, untried = stem.state, stem.branches, stem.untried
        actions, is_frontier = rules.actions_remaining(state), depth < 1.5
        branches.sort(key=_WORTH, reverse=True)
        best, index = -inf, 0
        while untried or index < len(branches):
            # One good move may settle it, so more are grown only when none in hand looks so good.
            if untried and (index == len(branches) or branches[index].worth < ceiling):
                if not is_frontier:
                    while untried:
                        branches.append(self.sprout(state, mover, untried.pop(), ply))
                    branches[index:] = sorted(branches[index:], key=_WORTH, reverse=True)
                elif index == len(branches):
                    branches.append(self.sprout(state, mover, untried.pop(), ply))
            branch = branches[index]
            if is_frontier and not branch.depth and branch.actions < actions:
                worth = branch.worth
                self.horizons += branch.mover is not None
            elif index >= self._plan.breadth and self._reduction_rate and not is_frontier:
                worth = self.follow(branch, depth - 1, actions, floor, ceiling, ply)
                if worth > floor:
                    worth = self.follow(branch, depth, actions, floor, ceiling, ply)
            else:
                worth = self.follow(branch, depth, actions, floor, ceiling, ply)
            if worth > best:
                best = worth
                if best >= ceiling or best > PROVED:
                    self._refutations[ply] = branch.move
                    break
                if best > floor:
                    floor = best
            index += 1
        return best

    def _open(self, stem: Branch, mover: int, ply: int) -> None:
        if stem.state is None:
            stem.state = self._rules.advance(stem.origin, stem.chooser, stem.move)
        stem.branches = []
        stem.untried = moves = list(reversed(self._rules.continuations(stem.state, mover)))
        if (refutation := self._refutations.get(ply)) in moves:
            moves.append(moves.pop(moves.index(refutation)))

    def _outcome(self, state: Any, ply: int) -> float:
        result = self._rules.result(state)
        assert result is not None
        own, other = result.ranks[self._seat], result.ranks[1 - self._seat]
        if own == other:
            return 0.0
        if own < other:
            return WIN - ply
        # A loss is better for coming late, but not at the price of a special.
        return -WIN + ply + 1000 * self._rules.specials_left(state, self._seat)
