"""A view as plain text, for terminals and language models."""

from collections.abc import Iterable, Iterator

from engine.cells import cell_name, column_name
from engine.ultimate.constants import TIER_OF, TIERS
from engine.ultimate.grid import grid_of
from engine.ultimate.names import SEATS, counted, macro_name
from engine.ultimate.reach import binding_relay, binding_sentence
from engine.ultimate.view import state_seen
from engine.values import Json, View, Viewer

_SIGNS = {"anchored": "@", "suspect": "?", "bait": "!", "decoy": "~"}
_LEGEND = (
    "Legend: . empty, # wall. After a marker: @ anchored, ? suspect (a bait or a decoy), "
    "! your bait, ~ your decoy."
)


def text(view: View, viewer: Viewer) -> str:
    sections = (_heading(view, viewer), _board(view), _legend(view), _status(view), _stock(view))
    return "\n\n".join(block for section in sections if (block := "\n".join(section))) + "\n"


def drawn_sets(view: View) -> dict[str, list[str]]:
    """Sets of cells that the drawing shows, by the words that the valid moves use for each."""
    width = view["width"]
    macro_of = grid_of(width // 3).macro_of
    in_open_macros = {
        cell_name(cell, width): seen
        for cell, seen in enumerate(view["cells"])
        if view["macros"][macro_of[cell]] is None
    }
    seats = {name: seen["seat"] for name, seen in in_open_macros.items() if "seat" in (seen or ())}
    return {
        'any cell drawn as "."': [name for name, seen in in_open_macros.items() if seen is None],
        "any piece in an open macro": [*seats],
        "any opponent's piece in an open macro": [
            name for name, seat in seats.items() if seat != view["toMove"]
        ],
    }


def _heading(view: View, viewer: Viewer) -> Iterator[str]:
    mover = view["toMove"]
    now = "The game is over." if mover is None else f"{SEATS[mover]} to move."
    you = "" if viewer is None else f" You are {SEATS[viewer]}."
    yield f"Gridlock Ultimate ({view['variant']}), turn {view['turn']}. {now}{you}"
    yield "Score: " + ", ".join(
        f"{SEATS[seat]} (seat {seat}{', out' if seat in view['out'] else ''}) {score}"
        for seat, score in enumerate(view["scores"])
    )


def _board(view: View) -> Iterator[str]:
    width = view["width"]

    def row_of(label: str, signs: list[str], bar: str) -> str:
        blocks = ("".join(f"{sign:<3}" for sign in signs[at : at + 3]) for at in range(0, width, 3))
        return f"{label:>2}  {f'{bar} '.join(blocks)}"

    yield row_of("", [column_name(col) for col in range(width)], " ").rstrip()
    for row in range(width):
        if row and row % 3 == 0:
            yield "   " + "+".join(["-" * 10] * (width // 3))
        signs = [_sign(view, cell) for cell in range(row * width, (row + 1) * width)]
        yield row_of(str(row + 1), signs, "|").rstrip()


def _sign(view: View, cell: int) -> str:
    seen = view["cells"][cell]
    if seen is None:
        holder = view["macros"][grid_of(view["width"] // 3).macro_of[cell]]
        return f"={SEATS[holder]}" if isinstance(holder, int) else "."
    if seen.get("wall"):
        return "#"
    seat: int = seen["seat"]
    return SEATS[seat] + "".join(sign for key, sign in _SIGNS.items() if seen.get(key))


def _legend(view: View) -> Iterator[str]:
    yield _LEGEND if view["tiers"] else "Legend: . empty."
    for seat in sorted({holder for holder in view["macros"] if isinstance(holder, int)}):
        yield f"={SEATS[seat]} is an unused cell of a macro that {SEATS[seat]} has claimed."
    yield (
        "A cell is named by column and row, as A1. "
        "A macro is a 3x3 block, named after its centre cell: macro B2 is A1 to C3."
    )


def _status(view: View) -> Iterator[str]:
    width, mover = view["width"], view["toMove"]

    def macros(numbers: Iterable[int]) -> str:
        return ", ".join(macro_name(macro, width) for macro in numbers)

    for standing in (*range(view["players"]), "closed"):
        if sealed := [macro for macro, holder in enumerate(view["macros"]) if holder == standing]:
            label = f"Claimed by {SEATS[standing]}" if isinstance(standing, int) else "Closed"
            yield f"{label}: macro {macros(sealed)}."
    for line in view["lines"]:
        yield f"Line for {SEATS[line['seat']]}: macro {macros(line['macros'])}."
    if last := view["lastMove"]:
        where = ", ".join(cell_name(cell, width) for cell in last["cells"])
        at = f" ({where})" if last["type"] != "gravity" else ""
        yield f"Last move: {last['type']} by {SEATS[last['seat']]}{at}."
    if mover is None:
        return
    state = state_seen(view)
    sentence = binding_sentence(state, mover)
    routed = binding_relay(state, sentence)
    if relay := view["relay"]:
        left = counted(relay["movesRemaining"], "move")
        binds = "It does not bind now." if routed is None else "It binds."
        yield f"Relay: to macro {macros([relay['macro']])}, {left} left. {binds}"
    for seat, served in sorted(view["sentences"].items()):
        turns = counted(served["turns"], "turn")
        yield f"Sentence: {SEATS[int(seat)]} is held to macro {macros(served['macros'])}, {turns}."
    for zone in state.dead_zones:
        yield f"Dead zone: no specials in macro {macros([zone.macro])} before turn {zone.expiry}."
    if nuke := view["pendingNuke"]:
        owner, target = SEATS[nuke["seat"]], macros([nuke["macro"]])
        yield f"Nuke: macro {target} loses all but anchors and walls as {owner}'s next turn starts."
    held = sentence if routed is None else [routed]
    where = f"macro {macros(held)}" if held else "any open macro"
    yield f"A standard move by {SEATS[mover]} goes in {where}."


def _stock(view: View) -> Iterator[str]:
    if not view["tiers"]:
        return
    yield "Specials: " + "; ".join(f"{t.name}: {', '.join(t.specials)}" for t in TIERS) + "."
    for seat in range(view["players"]):
        parts = [f"{SEATS[seat]} has free uses left: {_by_tier(view['uses'][seat])}"]
        if any(view["paidUses"][seat].values()):
            parts.append(f"then, only with credits: {_by_tier(view['paidUses'][seat])}")
        for special, turns in sorted(view["cooldowns"][seat].items()):
            # A special with no use left is not said to rest, since it won't come back.
            tier = TIERS[TIER_OF[special]].name
            if view["uses"][seat][tier] or view["paidUses"][seat][tier]:
                parts.append(f"{special} rests for {counted(turns, 'turn')}")
        yield "; ".join(parts) + "."


def _by_tier(counts: Json) -> str:
    return ", ".join(f"{tier.name} {counts[tier.name]}" for tier in TIERS)
