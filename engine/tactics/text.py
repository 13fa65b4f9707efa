"""A view in plain text, with all that a reader needs to choose a move."""

from engine.tactics import constants
from engine.tactics.board import FILES, NAMES
from engine.tactics.view import node_owners, pieces_by_seat
from engine.values import Json, View

_LETTERS = {
    "anchor": "A",
    "blade-1": "B1",
    "blade-2": "B2",
    "blade-3": "B3",
    "nexus": "N",
    "phantom": "P",
}


def draw(view: View) -> str:
    viewer = view.get("seat")
    seats = (0, 1) if viewer is None else (viewer, 1 - viewer)
    lines = [_heading(view), "", *_board(view, seats[0]), "", *_legend(view), ""]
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
        lines.append("Prices: " + ", ".join(f"{i} {price}" for i, price in view["prices"].items()))
        lines.append("At most: " + ", ".join(f"{k} {most}" for k, most in view["limits"].items()))
    return "\n".join(lines)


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


def _board(view: View, in_capitals: int) -> list[str]:
    terrain = view["terrain"]
    signs = dict.fromkeys(view.get("watched", NAMES), ".")
    for sign, squares in (
        ("*", constants.NODES),
        ("^", terrain["highGround"]),
        ("#", terrain["walls"]),
        ("@", terrain["teleporters"]),
        ("x", view.get("yourMines", ())),
    ):
        signs |= dict.fromkeys(squares, sign)
    for seat, pieces in enumerate(pieces_by_seat(view)):
        for piece in pieces:
            letters = _LETTERS[piece["id"]]
            signs[piece["pos"]] = letters if seat == in_capitals else letters.lower()
    rows = [
        f"{rank}  " + " ".join(signs.get(f"{file}{rank}", "~").ljust(2) for file in FILES).rstrip()
        for rank in range(constants.SIZE, 0, -1)
    ]
    return [*rows, "   " + "  ".join(FILES)]


def _legend(view: View) -> list[str]:
    seated = "seat" in view
    owners = "yours, small letters the opponent's" if seated else "seat 0's, small letters seat 1's"
    lines = [
        f"Capitals are {owners}: N nexus, A anchor, P phantom, B1 to B3 blades.",
        "* node, ^ high ground, # wall, @ teleporter, . empty"
        + (
            ", x your mine, ~ fog (an unseen phantom may be on any square not beside your pieces)."
            if seated
            else ". Phantoms far from their enemy, and all mines, are not shown."
        ),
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
