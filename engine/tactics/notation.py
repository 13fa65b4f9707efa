"""Moves in short, for scripted positions."""

from engine.values import Move


def short_move(words: str) -> Move:
    """Reads `blade-1 C4`, `mine E3`, `pass` or `buy mine scout`."""
    name, _, square = words.partition(" ")
    if name == "buy":
        return {"buy": square.split()}
    if name == "mine":
        return {"action": name, "position": square}
    return {"piece": name, "to": square} if square else {"action": name}


def short_moves(*turns: str) -> list[Move]:
    """Commas separate the actions of a turn."""
    return [short_move(words) for turn in turns for words in turn.split(", ")]
