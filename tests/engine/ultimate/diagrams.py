"""Positions as text.

A diagram is the top left of a board, and whatever it leaves out is empty. `.` is empty and `#` a
wall. After a seat's sign, `@` is anchored, `!` a bait, `~` a decoy, and `?` a suspect in a view.
Bars and rules between macros are only for the eye.
"""

import pytest

import engine
from engine.cells import read_cell
from engine.ultimate.claims import judge
from engine.ultimate.names import SEATS
from engine.ultimate.pieces import ANCHOR, BAIT, DECOY, EMPTY, MARKER, WALL

X, O, TRIANGLE, SQUARE = range(4)  # noqa: E741 (the seat is called O)

_PIECES = {".": EMPTY, "#": WALL} | {
    SEATS[seat] + sign: pieces[seat]
    for sign, pieces in (("", MARKER), ("@", ANCHOR), ("!", BAIT), ("~", DECOY))
    for seat in range(4)
}
_SIGNS = {piece: sign for sign, piece in _PIECES.items()}


def diagram(drawing):
    """Its rows, in the form that `Table.board` gives."""
    rows = [line.replace("|", " ").split() for line in drawing.splitlines() if "--" not in line]
    return _trimmed([row for row in rows if row])


def _trimmed(rows):
    lines = [" ".join(row).rstrip(". ") for row in rows]
    while lines and not lines[-1]:
        lines.pop()
    return lines


class Table:
    """A game set up from a diagram, with X to move, and played by naming cells."""

    def __init__(self, drawing="", players=2, seed="test", **options):
        fresh = engine.new_game("ultimate", players=players, seed=seed, **options)
        state = fresh.rules.start(fresh.setup)
        self.grid, cells = state.terms.grid, list(state.cells)
        for row, line in enumerate(diagram(drawing)):
            for col, sign in enumerate(line.split()):
                cells[row * self.grid.width + col] = _PIECES[sign]
        macros = tuple(judge(pick(cells), X, players) for pick in self.grid.pick_macro)
        drawn = state.with_board(cells, macros)
        self.game = engine.Game(fresh.rules, fresh.setup, drawn)

    def __getitem__(self, key):
        return self.game.view(None)[key]

    @property
    def seat(self):
        return self.game.to_move[0]

    def cell(self, name):
        return read_cell(name, self.grid.width)

    def cells(self, names):
        return [self.cell(name) for name in names.split()]

    def move(self, written, **extra):
        """From `E5`, `anchor E5`, `push E5 left` or `gravity down`."""
        move = {"type": "standard"}
        for word in written.split():
            if word[0].isupper():
                move["cell"] = self.cell(word)
            else:
                move["direction" if word in ("up", "down", "left", "right") else "type"] = word
        return move | extra

    def play(self, *moves, **extra):
        """`timeout` lets a turn go by."""
        for written in moves:
            if written == "timeout":
                self.game.skip(self.seat)
            else:
                self.game.play(self.seat, self.move(written, **extra))
        return self

    def refusal(self, written, **extra):
        before = self.game.dump()
        with pytest.raises(engine.IllegalMove) as refused:
            self.game.play(self.seat, self.move(written, **extra))
        assert self.game.dump() == before
        return refused.value.code

    def allows(self, written, **extra):
        try:
            self.game.copy().play(self.seat, self.move(written, **extra))
        except engine.IllegalMove:
            return False
        return True

    def listed(self, kind):
        return [move for move in self.game.valid_moves(self.seat) if move["type"] == kind]

    def events(self, kind, viewer=None):
        return [event for event in self.game.events(viewer) if event["type"] == kind]

    def board(self):
        """The truth, with nothing hidden."""
        state = self.game.rules.load_state(self.game.dump()["state"], self.game.setup)
        return self._rows([_SIGNS[piece] for piece in state.cells])

    def seen_by(self, viewer):
        return self.drawn(self.game.view(viewer))

    def drawn(self, view):
        marks = {"anchored": "@", "bait": "!", "decoy": "~", "suspect": "?"}

        def sign(seen):
            if seen is None or seen == {"wall": True}:
                return "#" if seen else "."
            return SEATS[seen["seat"]] + "".join(marks[key] for key in seen if key != "seat")

        return self._rows([sign(seen) for seen in view["cells"]])

    def _rows(self, signs):
        width = self.grid.width
        return _trimmed([signs[at : at + width] for at in range(0, len(signs), width)])


def with_macros(drawing, **options):
    """A table from a map of macros: a seat's sign for a claimed one, `#` for a closed one.

    A lower-case `x` or `o` is a macro that its top right cell would claim.
    """
    blocks = {sign: [f"{sign} {sign} {sign}", ". . .", ". . ."] for sign in (*SEATS, ".")}
    blocks |= {"#": ["# # #"] * 3}
    blocks |= {sign.lower(): [f"{sign} {sign} .", ". . .", ". . ."] for sign in "XO"}
    rows = [
        " ".join(blocks[sign][part] for sign in line.split())
        for line in drawing.strip().splitlines()
        for part in range(3)
    ]
    return Table("\n".join(rows), **options)
