"""The goals and the opponent that Ultimate's lessons share."""

from collections.abc import Iterator

from engine.lesson import LEARNER, OPPONENT, Attempt, Check, Means, Position, Reply
from engine.phrases import gettext_noop as _
from engine.ultimate.blocks import COMPLETING, empty, markers
from engine.ultimate.notation import GRID, macro_at, short_move
from engine.ultimate.view import state_seen
from engine.values import Move, View

ORDINARY = Means(
    lambda move: move["type"] == "standard",
    _("That works, but specials are scarce. Do it with an ordinary move."),
)


def special(kind: str) -> Means:
    reminder = _("That works too! Now do it with the special that this chapter is named after.")
    return Means(lambda move: move["type"] == kind, reminder)


def played(kind: str) -> Check:
    return lambda attempt: attempt.move["type"] == kind


def owns(*macros: str) -> Check:
    return lambda attempt: all(attempt.view["macros"][macro_at(name)] == LEARNER for name in macros)


def denies(macro: str) -> Check:
    return lambda attempt: attempt.view["macros"][macro_at(macro)] != OPPONENT


def can_claim(attempt: Attempt) -> bool:
    return bool(claiming_cells(attempt.view, LEARNER))


def claiming_cells(view: View, seat: int) -> list[int]:
    """The empty cells on which a marker of this seat would claim a macro."""
    places = [COMPLETING[markers(block, seat)] & empty(block) for block in state_seen(view).blocks]
    return [
        cell for cell, macro in enumerate(GRID.macro_of) if places[macro] >> GRID.place_of[cell] & 1
    ]


def ring(*plans: str) -> Reply:
    """An opponent who tries these moves. Failing those it claims, blocks, or takes a centre."""

    def wishes(position: Position) -> Iterator[Move]:
        yield from (short_move(plan, OPPONENT) for plan in plans)
        view = position.view(OPPONENT)
        urgent = [*claiming_cells(view, OPPONENT), *claiming_cells(view, LEARNER)]
        for cell in (*urgent, *GRID.centre_of, *range(GRID.cell_count)):
            if view["cells"][cell] is None:
                yield {"type": "standard", "cell": cell}

    return wishes
