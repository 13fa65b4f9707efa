"""A view in plain text, with all that a reader needs to choose a move."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from engine.tactics import constants
from engine.tactics.board import FILES, NAMES
from engine.tactics.view import node_owners, pieces_by_seat
from engine.values import Json, View

_LABELS = {
    "anchor": "ANC",
    "blade-1": "BL1",
    "blade-2": "BL2",
    "blade-3": "BL3",
    "nexus": "NEX",
    "phantom": "PHA",
}


def draw(view: View) -> str:
    viewer = view.get("seat")
    seats = (0, 1) if viewer is None else (viewer, 1 - viewer)
    marks = _marks(view, seats)
    lines = [_heading(view), "", *_board(view, seats[0], marks), "", *_legend(view, marks), ""]
    lines.append(
        "Nodes: "
        + ", ".join(
            f"{NAMES[node]} {'unclaimed' if owner is None else _name(view, owner)}"
            for node, owner in node_owners(view).items()
        )
    )
    for seat in seats:
        lines += _side(view, seat)
    if view["phase"] == "buy":
        lines += _shop(view)
    return "\n".join(lines)


def _shop(view: View) -> list[str]:
    prices = ", ".join(f"{item} {price}" for item, price in view["prices"].items())
    limits = ", ".join(f"{most} {kind}" for kind, most in view["limits"].items())
    return [f"Prices in gold: {prices}", f"A basket holds at most: {limits}"]


def _name(view: View, seat: int) -> str:
    if "seat" not in view:
        return f"seat {seat}"
    return "you" if seat == view["seat"] else "opponent"


def _heading(view: View) -> str:
    title = f"Gridlock Tactics, {view['map']} map."
    if ending := view["ending"]:
        winner = ending["winner"]
        outcome = "a draw" if winner is None else f"{_name(view, winner)} won"
        return f"{title} Game over on turn {view['turn']}: {outcome} ({ending['reason']})."
    if view["phase"] == "buy":
        buyers = " and ".join(_name(view, seat) for seat in (0, 1) if not view["bought"][seat])
        return f"{title} Buy phase. Still to buy: {buyers}."
    return (
        f"{title} Turn {view['turn']} of {view['turnLimit']}. "
        f"To move: {_name(view, view['toMove'])}. Actions left: {view['actionsRemaining']}."
    )


class _Mark(NamedTuple):
    sign: str
    meaning: str
    squares: Collection[str]


def _marks(view: View, seats: tuple[int, int]) -> list[_Mark]:
    """The marks that this board needs. Each is drawn after its square's piece, not beneath it."""
    near, far = seats
    ours, theirs = ("your", "opponent's") if "seat" in view else ("seat 0's", "seat 1's")
    owners, terrain = node_owners(view), view["terrain"]

    def nodes_of(seat: int | None) -> list[str]:
        return [NAMES[node] for node, owner in owners.items() if owner == seat]

    marks = (
        _Mark("*", "unclaimed node", nodes_of(None)),
        _Mark("+", f"{ours} node", nodes_of(near)),
        _Mark("-", f"{theirs} node", nodes_of(far)),
        _Mark("^", "high ground", terrain["highGround"]),
        _Mark("@", "teleporter", terrain["teleporters"]),
        _Mark("%", "your mine", view.get("yourMines", ())),
        _Mark("=", f"{ours} lockdown zone", view["lockdownZones"][near]),
        _Mark("!", f"{theirs} lockdown zone", view["lockdownZones"][far]),
    )
    return [mark for mark in marks if mark.squares]


def _board(view: View, in_capitals: int, marks: list[_Mark]) -> list[str]:
    signs = dict.fromkeys(NAMES, "~") | dict.fromkeys(view.get("watched", NAMES), ".")
    signs |= dict.fromkeys(view["terrain"]["walls"], "#")
    for seat, pieces in enumerate(pieces_by_seat(view)):
        for piece in pieces:
            label = _LABELS[piece["id"]]
            signs[piece["pos"]] = label if seat == in_capitals else label.lower()
    for mark in marks:
        for square in mark.squares:
            signs[square] += mark.sign
    width = max(map(len, signs.values()))

    def row(rank: object, entries: Iterable[str]) -> str:
        return f"{rank}  {' '.join(entry.ljust(width) for entry in entries)}".rstrip()

    ranks = range(constants.SIZE, 0, -1)
    return [*(row(r, (signs[f"{file}{r}"] for file in FILES)) for r in ranks), row(" ", FILES)]


def _legend(view: View, marks: list[_Mark]) -> list[str]:
    seated = "seat" in view
    owners = "yours, small letters the opponent's" if seated else "seat 0's, small letters seat 1's"
    lines = [
        f"Capitals are {owners}: NEX nexus, ANC anchor, PHA phantom, BL1 blade-1, and so on.",
        ". empty, # wall"
        + (
            ", ~ fog: empty, unless the unseen phantom is there."
            if seated
            else ". Phantoms far from their enemy, and all mines, are not shown."
        ),
        f"After any of those: {', '.join(f'{mark.sign} {mark.meaning}' for mark in marks)}.",
    ]
    terrain = view["terrain"]
    if terrain["highGround"]:
        lines.append(f"High ground: {', '.join(terrain['highGround'])}")
    if pairs := [f"{a}<->{b}" for a, b in terrain["teleporters"].items() if a < b]:
        lines.append(f"Teleporters: {', '.join(pairs)}")
    return lines


def _side(view: View, seat: int) -> list[str]:
    pieces = pieces_by_seat(view)[seat]
    listed = [_piece(piece) for piece in pieces]
    if "phantom" not in (*view["lost"][seat], *(piece["id"] for piece in pieces)):
        listed.append("phantom unseen")
    facts = {
        "Pieces": ", ".join(listed),
        "Lost": ", ".join(view["lost"][seat]),
        "Commander": view["commanders"][seat],
        "Gold": view["phase"] == "buy" and str(view["gold"][seat]),
        "Bought in earlier games": "; ".join(map(_items, view["earlierPurchases"][seat])),
        "Lockdown": view["phase"] == "play" and _lockdown(view, seat),
        **_secrets(view, seat),
    }
    return [
        f"{_name(view, seat).capitalize()}: score {view['scores'][seat]}, "
        f"domination {view['domination'][seat]} of {view['dominationGoal']['turns']}",
        *(f"  {label}: {fact}" for label, fact in facts.items() if fact),
    ]


def _secrets(view: View, seat: int) -> dict[str, str]:
    if view.get("seat") != seat:
        scouted = view.get("enemyPurchases")
        return {} if scouted is None else {"Bought": _items(scouted)}
    inventory = view["inventory"]
    return {
        "Bought": _items(view["yourPurchases"]) if view["bought"][seat] else "",
        "Mines to lay": str(inventory["mine"] or ""),
        "Mines laid": ", ".join(view["yourMines"]),
        "Overclock charges": str(inventory["overclock"] or ""),
        "Overclocked this turn": "yes" if view["overclocked"] and view["toMove"] == seat else "",
        "Acted this turn": ", ".join(view["acted"]),
    }


def _piece(piece: Json) -> str:
    return f"{piece['id']} {piece['pos']} ({piece['hp']} HP{', shield' if piece['shield'] else ''})"


def _items(basket: list[str]) -> str:
    return ", ".join(basket) or "nothing"


def _lockdown(view: View, seat: int) -> str:
    if squares := view["lockdownZones"][seat]:
        return f"holds {', '.join(squares)} through turn {view['lockdownUntil'][seat]}"
    ready = view["lockdownReady"][seat]
    if ready is None:
        return ""
    return "ready" if ready <= view["turn"] else f"ready on turn {ready}"
