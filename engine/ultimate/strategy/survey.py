"""Every seat's prospects on a large board, worked out from those of the board last surveyed."""

from typing import NamedTuple

from engine.memo import Memo
from engine.ultimate.blocks import CLOSED, SEALED_BLOCKS
from engine.ultimate.constants import LINE_POINTS, MACRO_POINTS
from engine.ultimate.grid import Grid
from engine.ultimate.strategy.odds import MacroOdds


class Survey(NamedTuple):
    """Its lists go by seat, and then by macro. None is changed once it is made."""

    blocks: tuple[int, ...]
    odds: list[list[float]]
    pulls: list[list[float]]
    """The points that a macro would bring a seat, given its odds in the others."""
    points: list[float]
    """The points that each seat can expect to end with."""


class Surveyor:
    """The odds are rounded so that every sum is exact, so no survey depends on the one before."""

    def __init__(self, grid: Grid, players: int, odds: MacroOdds) -> None:
        self._odds = odds.of
        self._partners = grid.partners
        self._known = Memo(self._from_last, most=256)
        count = grid.macro_count
        self._last = Survey(
            blocks=(SEALED_BLOCKS[CLOSED],) * count,
            odds=[[0.0] * count] * players,
            pulls=[[float(MACRO_POINTS)] * count] * players,
            points=[0.0] * players,
        )

    def survey(self, blocks: tuple[int, ...]) -> Survey:
        self._last = survey = self._known[blocks]
        return survey

    def _from_last(self, blocks: tuple[int, ...]) -> Survey:
        last = self._last
        odds, pulls = [row[:] for row in last.odds], [row[:] for row in last.pulls]
        points, before = last.points[:], last.blocks
        for macro in [macro for macro, block in enumerate(blocks) if block != before[macro]]:
            for seat, chance in enumerate(self._odds[blocks[macro]]):
                own, pull = odds[seat], pulls[seat]
                if change := chance - own[macro]:
                    own[macro] = chance
                    points[seat] += change * pull[macro]
                    change *= LINE_POINTS
                    for one, other in self._partners[macro]:
                        pull[one] += change * own[other]
                        pull[other] += change * own[one]
        return Survey(blocks, odds, pulls, points)
