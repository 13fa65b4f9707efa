"""Alpha-beta search of one guessed position, along the best few moves of each seat."""

from collections.abc import Iterator
from math import inf
from operator import attrgetter
from typing import Any

from engine.bots.thinking import Budget
from engine.rules import Rules, SearchPlan
from engine.values import Move

MOST_POSITIONS = 1_000_000
"""Bounds the memory that a move takes, however long it is given."""
RIVAL_BREADTH = 2
"""With several opponents, each is held to the moves that suit it best. They are no team."""


class OutOfBudget(Exception):
    pass


class Branch:
    """A move and what is known of the play after it. States are big, so it keeps none."""

    __slots__ = ("branches", "move", "ranked", "untried", "worth")

    def __init__(self, move: Move, worth: float) -> None:
        self.move = move
        self.worth = worth
        """At first sight."""
        self.branches: list[Branch] | None = None
        self.untried: list[Move] | None = None
        """The likeliest last."""
        self.ranked = False


class Lookahead:
    """Worth is the seat's, between -1 and 1 while a game is on. Depth is counted in actions."""

    def __init__(
        self, rules: Rules[Any], seat: int, players: int, plan: SearchPlan, budget: Budget
    ) -> None:
        self._rules = rules
        self._seat = seat
        self._players = players
        self._plan = plan
        self._budget = budget
        self._refutations: dict[int, Move] = {}
        """By ply, the move that last cut a search short. It often does so again."""
        self.met_horizon = False
        """Whether a deeper search could learn more."""
        self.whim = 0.0
        """For the first move under study. It lifts every appraisal that follows from that move."""

    def sprout(self, state: Any, mover: int, move: Move, ply: int = 0) -> Branch:
        return Branch(move, self._worth(self._after(state, mover, move), self._seat, ply))

    def follow(
        self,
        state: Any,
        mover: int,
        branch: Branch,
        depth: int,
        floor: float = -inf,
        ceiling: float = inf,
        ply: int = 0,
    ) -> float:
        """A move's worth. Beyond the floor or the ceiling, it is only a bound."""
        rules = self._rules
        after = self._after(state, mover, branch.move)
        movers = rules.to_move(after)
        if not movers:
            return branch.worth
        # Counting what a move uses up brings every line to the same point of the same turn.
        depth -= rules.actions_remaining(state)
        if rules.turn_number(after) == rules.turn_number(state):
            depth += rules.actions_remaining(after)
        if depth <= 0:
            self.met_horizon = True
            return branch.worth
        return self._best(after, movers[0], branch, depth, floor, ceiling, ply + 1)

    def _best(
        self,
        state: Any,
        mover: int,
        stem: Branch,
        depth: int,
        floor: float,
        ceiling: float,
        ply: int,
    ) -> float:
        mine = mover == self._seat
        if depth == 1 and (mine or self._players == 2):
            return self._best_at_first_sight(state, mover, stem, ceiling if mine else floor, ply)
        branches = self._ranked(state, mover, stem, ply)
        best, chosen = -inf if mine else inf, 0
        for index, branch in enumerate(branches):
            worth = self.follow(state, mover, branch, depth, floor, ceiling, ply)
            if worth > best if mine else worth < best:
                best, chosen = worth, index
                if mine:
                    floor = max(floor, worth)
                else:
                    ceiling = min(ceiling, worth)
                if floor >= ceiling:
                    break
        branches.insert(0, branches.pop(chosen))
        return best

    def _best_at_first_sight(
        self, state: Any, mover: int, stem: Branch, enough: float, ply: int
    ) -> float:
        self.met_horizon = True
        sign = 1 if mover == self._seat else -1
        best = -inf
        for branch in self._branches(state, mover, stem, ply):
            if sign * branch.worth > best:
                best = sign * branch.worth
                if best >= sign * enough:
                    self._refutations[ply] = branch.move
                    break
        return sign * best

    def _ranked(self, state: Any, mover: int, stem: Branch, ply: int) -> list[Branch]:
        if stem.ranked and stem.branches:
            return stem.branches
        branches = list(self._branches(state, mover, stem, ply))
        if mover == self._seat or self._players == 2:
            branches.sort(key=attrgetter("worth"), reverse=mover == self._seat)
            del branches[self._plan.breadth :]
        else:
            branches.sort(key=lambda b: -self._worth(self._after(state, mover, b.move), mover, ply))
            del branches[RIVAL_BREADTH:]
        stem.branches, stem.ranked = branches, True
        return branches

    def _branches(self, state: Any, mover: int, stem: Branch, ply: int) -> Iterator[Branch]:
        """Those already grown, and then new ones for as long as the caller wants more."""
        if stem.branches is None:
            stem.branches = []
            stem.untried = moves = list(reversed(self._rules.continuations(state, mover)))
            if (refutation := self._refutations.get(ply)) in moves:
                moves.append(moves.pop(moves.index(refutation)))
        yield from stem.branches
        while stem.untried:
            stem.branches.append(self.sprout(state, mover, stem.untried.pop(), ply))
            yield stem.branches[-1]

    def _after(self, state: Any, mover: int, move: Move) -> Any:
        if not self._budget.spend() or self._budget.positions > MOST_POSITIONS:
            raise OutOfBudget
        return self._rules.advance(state, mover, move)

    def _worth(self, state: Any, seat: int, ply: int) -> float:
        """Bounded, so that a win in one guess cannot outweigh ruin in all the others."""
        result = self._rules.result(state)
        if result is None:
            lead = self._rules.appraise(state, seat) + self.whim
            return lead / (abs(lead) + self._plan.clear_lead)
        own = result.ranks[seat]
        outcome = sum((rank > own) - (rank < own) for rank in result.ranks) / (self._players - 1)
        if outcome >= 0:
            return outcome * (1 + 0.1 / (1 + ply))
        # A loss is better for coming late, but not at the price of a special.
        kept = min(self._rules.specials_left(state, seat), 20)
        return outcome * (1.1 - 0.005 * kept + 0.005 / (2 + ply))
