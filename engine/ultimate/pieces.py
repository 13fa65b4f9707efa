"""What a cell can hold. There is one object for each possibility, so `is` compares them."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False, slots=True)
class Piece:
    code: str
    """One character, for dumps."""
    seat: int | None = None
    """Who put it there."""
    owner: int | None = None
    """Whose lines it counts for. A decoy has a seat, but no owner."""
    protected: bool = False
    suspect: bool = False

    @property
    def is_anchor(self) -> bool:
        return self.protected and self.seat is not None

    @property
    def is_bait(self) -> bool:
        return self.suspect and self.owner is not None

    @property
    def is_decoy(self) -> bool:
        return self.suspect and self.owner is None

    def is_enemy_of(self, seat: int) -> bool:
        return self.seat is not None and self.seat != seat


EMPTY = Piece(".")
WALL = Piece("#", protected=True)
MARKER = tuple(Piece(code, seat, owner=seat) for seat, code in enumerate("0123"))
ANCHOR = tuple(Piece(code, seat, owner=seat, protected=True) for seat, code in enumerate("ABCD"))
BAIT = tuple(Piece(code, seat, owner=seat, suspect=True) for seat, code in enumerate("abcd"))
DECOY = tuple(Piece(code, seat, suspect=True) for seat, code in enumerate("wxyz"))

PIECES = (EMPTY, WALL, *MARKER, *ANCHOR, *BAIT, *DECOY)
BY_CODE = {piece.code: piece for piece in PIECES}


def laid_bare(piece: Piece) -> Piece:
    """A marker with no anchor and no trap; nothing, for a decoy. A wall stays a wall."""
    if piece.owner is not None:
        return MARKER[piece.owner]
    return EMPTY if piece.suspect else piece
