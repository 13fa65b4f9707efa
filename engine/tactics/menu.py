"""The valid moves of a turn's text. Each move that attacks or claims has a line of its own."""

from collections.abc import Sequence

from engine.menus import BLANK, MenuLine
from engine.values import Move, View


def menu(view: View, moves: Sequence[Move]) -> list[MenuLine]:
    if view["phase"] == "buy":
        return _baskets(view, moves)
    lines: dict[tuple[str, str], MenuLine] = {}
    for move in moves:
        kind, place = ("piece", "to") if "piece" in move else ("action", "position")
        name, note = move[kind], _note(view, move)
        blank = MenuLine(name, {kind: name, place: BLANK} if place in move else move, (), note)
        line = lines.setdefault((name, note), blank)
        if place in move:
            lines[name, note] = line._replace(cells=(*line.cells, move[place]))
    return list(lines.values())


def _baskets(view: View, moves: Sequence[Move]) -> list[MenuLine]:
    """The prices are in the drawing, so two examples stand for every basket."""
    gold = view["gold"][view["seat"]]
    lines = [MenuLine("nothing", {"buy": []}, note="buys nothing")]
    example = next((move for move in moves if move["buy"] == ["mine", "mine", "scout"]), moves[-1])
    if example["buy"]:
        note = f"an example: list any items within the limits that cost {gold} gold or less in all"
        lines.append(MenuLine("basket", example, note=note))
    return lines


def _note(view: View, move: Move) -> str:
    notes = [
        f"{verb} the opponent's {piece['id']}{outcome}"
        for verb, outcome in (("captures", ""), ("hits", ", which survives"))
        if verb in move
        for piece in view["enemyPieces"]
        if piece["pos"] == move["to"]
    ]
    return " and ".join([*notes, "claims the node"] if move.get("claimsNode") else notes)
