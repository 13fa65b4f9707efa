"""The rules as plain text, for one version and one target."""

from engine.laundry.constants import POINTS, SPIN_CYCLE_AT, TURN_LIMIT, Edition

_PLAYING = """\
YOUR MOVE
Pick one of your own cats: {"cell":"B2"}
1. That cat becomes your opponent's.
2. Every other cell on its two diagonals, to the edges, is touched: its cat is now yours. B2 touches
   A1, C3, D4, C1 and A3.
3. You score each figure that is all yours and has a touched cell, even one that was yours already.
4. The cells of those figures get new cats, whose colours are drawn by chance.
Only the mover scores. With no cat you must pass: {"pass":true}. A timeout loses the turn."""

_FIGURES = """\
FIGURES
- square, {square} points: 2x2, as A1 B1 A2 B2.
- diamond, {diamond} points: the four side neighbours of any cell, as B1 A2 C2 B3.
- cross, {cross} points: a + as B1 A2 B2 C2 B3, or an x as A1 C1 B2 A3 C3.
A move can score several, but no cat counts twice. The most valuable is taken first, then the next
that doesn't overlap. Between equals, the one whose cells come first in reading order is taken."""


def plain_rules(edition: Edition, target: int) -> str:
    opening = (
        "Sixteen cats fill a 4x4 wall, A1 (top left) to D4, eight each at first. "
        "Seat 0 is X and moves first.\nSeat 1 is O"
    )
    opening += f", and starts with {edition.head_start} points." if edition.head_start else "."
    playing = _PLAYING
    ending = f"WINNING\nThe first to {target} points wins. After turn {TURN_LIMIT}, "
    scoreless = f"{edition.scoreless_limit} turns in a row with no points"
    if edition.keeps_moving:
        playing += (
            "\nYou can't pick the cat that was just handed to you, unless it is your only one."
            f"\nAfter {scoreless}, a new load is dealt: a fresh wall, eight cats each."
        )
    else:
        ending += f"or {scoreless},\n"
    ending += "the higher score wins, and a tie is a draw."
    if spin_at := SPIN_CYCLE_AT[target]:
        ending += (
            f"\nOnce either player has {spin_at}, Spin Cycle begins: from the next move on, "
            f"only crosses count, for {POINTS[True]['cross']}."
        )
    parts = ("Cat Laundry: rules", opening, playing, _FIGURES.format(**POINTS[False]), ending)
    return "\n\n".join(parts) + "\n"
