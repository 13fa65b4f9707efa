"""What a cell can hold. There is one object for each possibility, so `is` compares them."""

from dataclasses import dataclass, field

PROTECTED_AT, SUSPECTS_AT, DECOYS_AT = 36, 45, 54
"""Where these masks start in a block, after those of the four seats."""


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
    bits: int = field(init=False)
    """What it adds to its macro's block, if it stands in the first place."""

    def __post_init__(self) -> None:
        bits = 0 if self.seat is None else 1 << 9 * self.seat
        bits |= self.protected << PROTECTED_AT | self.suspect << SUSPECTS_AT
        object.__setattr__(self, "bits", bits | self.is_decoy << DECOYS_AT)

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
PREY = tuple(
    frozenset(piece for piece in PIECES if piece.is_enemy_of(seat) and not piece.protected)
    for seat in range(len(MARKER))
)
"""By seat: what its Overwrite and its Sandwich can be aimed at."""


def laid_bare(piece: Piece) -> Piece:
    """A marker with no anchor and no trap; nothing, for a decoy. A wall stays a wall."""
    if piece.owner is not None:
        return MARKER[piece.owner]
    return EMPTY if piece.suspect else piece
