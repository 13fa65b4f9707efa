"""The options of a game, and the position that they start from."""

from collections.abc import Mapping
from typing import Any

from engine.options import Choice, Option
from engine.phrases import Phrase as _
from engine.phrases import gettext_noop
from engine.ultimate.blocks import blocks_of
from engine.ultimate.claims import judge
from engine.ultimate.constants import CLASSIC_PLAYERS, FREE_USES, MOST_USES, TIER_NAMES
from engine.ultimate.grid import grid_for
from engine.ultimate.pieces import EMPTY, WALL
from engine.ultimate.state import State, Stock, terms_of
from engine.values import Setup, is_int

VARIANTS = ("specials", "classic")


def pinwheel(players: int) -> list[int]:
    """Walls that look the same after any quarter turn: one in each macro of a chequer pattern."""
    grid = grid_for(players)
    walls = []
    # One quarter of the board, which is then turned three times.
    for top in range(grid.side // 2):
        for left in range((grid.side + 1) // 2):
            if (top + left) % 2:
                row, col = 3 * top + 2, 3 * left + 2 * (top % 2)
                for _quarter in range(4):
                    walls.append(row * grid.width + col)
                    row, col = col, grid.width - 1 - row
    return sorted(walls)


def _read_variant(value: Any, players: int) -> str:
    if value not in VARIANTS:
        raise ValueError(_("it must be one of %(known)s.", known=", ".join(VARIANTS)))
    if value == "classic" and players != CLASSIC_PLAYERS:
        raise ValueError(_("classic is for %(n)s players.", n=CLASSIC_PLAYERS))
    return str(value)


def _read_walls(value: Any, players: int) -> list[int]:
    count = grid_for(players).cell_count
    if not isinstance(value, list | tuple) or not all(
        is_int(cell) and 0 <= cell < count for cell in value
    ):
        raise ValueError(_("it must be a list of cells, each from 0 to %(last)s.", last=count - 1))
    walls = sorted(set(value))
    if len(walls) == count:
        raise ValueError(_("at least one cell must be left to play on."))
    return walls


def _read_uses(value: Any, players: int) -> dict[str, int]:
    if not isinstance(value, Mapping) or not all(
        tier in TIER_NAMES and is_int(count) and 0 <= count <= MOST_USES
        for tier, count in value.items()
    ):
        tiers = ", ".join(TIER_NAMES)
        facts = {"tiers": tiers, "most": MOST_USES}
        raise ValueError(
            _("it must give any of %(tiers)s a whole number from 0 to %(most)s.", **facts)
        )
    return {tier: value[tier] for tier in TIER_NAMES if tier in value}


def _read_paid(value: Any, players: int) -> bool:
    if not isinstance(value, bool):
        raise ValueError(_("it must be true or false."))
    return value


OPTIONS = (
    Option(
        "variant",
        gettext_noop("Variant"),
        default=lambda players: "specials",
        read=_read_variant,
        choices=(
            Choice(
                "specials",
                gettext_noop("Specials"),
                lambda players: "specials",
                gettext_noop("Play in any open macro, with eleven special moves."),
            ),
            Choice(
                "classic",
                gettext_noop("Classic"),
                lambda players: "classic",
                gettext_noop("Two players, no specials, no walls. Your move sends your opponent."),
            ),
        ),
        allowed_when_rated=True,
    ),
    Option(
        "walls",
        gettext_noop("Walls"),
        default=lambda players: [],
        read=_read_walls,
        choices=(
            Choice("none", gettext_noop("No walls"), lambda players: []),
            Choice(
                "pinwheel",
                gettext_noop("Pinwheel"),
                pinwheel,
                gettext_noop("A symmetric scatter of cells that nobody can take."),
            ),
        ),
    ),
    Option("uses", gettext_noop("Free uses"), default=lambda players: {}, read=_read_uses),
    Option(
        "paid",
        gettext_noop("Paid specials"),
        default=lambda players: False,
        read=_read_paid,
        source="server",
    ),
)


def start(setup: Setup) -> State:
    options = setup.options
    terms = terms_of(setup)
    if terms.classic and options["walls"]:
        raise ValueError(_("Option 'walls': classic is played without walls."))
    cells = [EMPTY] * terms.grid.cell_count
    for cell in options["walls"]:
        cells[cell] = WALL
    nothing = (0,) * len(TIER_NAMES)
    free = nothing
    if not terms.classic:
        usual = FREE_USES[setup.rules_version][setup.players]
        free = tuple(map(options["uses"].get, TIER_NAMES, usual))
    macros = tuple(judge(pick(cells), 0, terms.players) for pick in terms.grid.pick_macro)
    return State(
        terms,
        cells=tuple(cells),
        macros=macros,
        blocks=blocks_of(terms.grid, cells, macros),
        stocks=(Stock(free, paid=free if options["paid"] else nothing),) * terms.players,
        sentences=(None,) * terms.players,
    )
