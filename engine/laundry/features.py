"""A view as numbers, for learners: the viewer's cats, each side's score, then the clocks.

From version 2, sixteen more follow, of which the barred cell's is 1.
"""

from engine.features import marks, seats_from, share
from engine.laundry.constants import TARGET
from engine.laundry.wall import CELLS
from engine.values import View


def features(view: View, seat: int) -> list[float]:
    barred = marks(CELLS, [view["barred"]]) if "barred" in view else []
    return [
        *(float(colour == seat) for colour in view["cells"]),
        *(share(view["scores"][side], view["target"]) for side in seats_from(seat, 2)),
        share(view["target"], TARGET),
        float(view["finalPhase"]),
        float(view["toMove"] == seat),
        share(view["scorelessTurnsLeft"], view["scorelessLimit"]),
        share(view["turn"], view["turnLimit"]),
        *barred,
    ]
