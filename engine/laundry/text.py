"""A view in plain text, with all that a reader needs to choose a move."""

from engine.laundry.constants import SIZE
from engine.laundry.wall import CELLS
from engine.laundry.wording import who
from engine.values import View, Viewer

_SIGNS = {0: "X", 1: "O", None: "?"}
_FORMS = {
    "square": "2x2",
    "diamond": "the four side neighbours of a cell",
    "cross": "a cell with its four side neighbours, or with its four corner neighbours",
}


def draw(view: View, viewer: Viewer) -> str:
    names = [who(seat, viewer) for seat in (0, 1)]
    rows = [
        "  ".join(f"{cell:>2}:{_SIGNS[view['cells'][cell]]}" for cell in CELLS[left : left + SIZE])
        for left in CELLS[::SIZE]
    ]
    undrawn = " ? is yet to be drawn." if None in view["cells"] else ""
    lines = [
        f"Cat Laundry, first to {view['target']}. {_standing(view, names)}",
        "",
        *rows,
        "",
        f"Each entry is cell:cat. X is {names[0]}, O is {names[1]}.{undrawn}",
        "The cat played changes sides, and both diagonals through it take the mover's colour.",
        f"Score: {names[0]} {view['scores'][0]}, {names[1]} {view['scores'][1]}.",
        "Figures that score now, if all in the mover's colour and on one of those diagonals:",
        *(f"  {f['name']} ({_FORMS[f['name']]}): {f['points']}" for f in view["figures"]),
    ]
    if view["finalPhase"]:
        lines.append("Spin Cycle is on.")
    elif view["spinCycleAt"] is not None:
        lines.append(f"Spin Cycle begins when a score reaches {view['spinCycleAt']}.")
    if view.get("barred") is not None:
        lines.append(f"Cell {view['barred']} was just handed over, and can't be played this turn.")
    if not view["ending"]:
        what = "Turns until a new load of cats" if "newLoadIn" in view else "Turns left"
        lines.append(f"{what} if nobody scores: {view['scorelessTurnsLeft']}.")
    return "\n".join(lines)


def _standing(view: View, names: list[str]) -> str:
    ending = view["ending"]
    if not ending:
        return f"Turn {view['turn']}. To move: {names[view['toMove']]}."
    outcome = "a draw" if ending["winner"] is None else f"{names[ending['winner']]} won"
    return f"Game over on turn {view['turn']}: {outcome} ({ending['reason']})."
