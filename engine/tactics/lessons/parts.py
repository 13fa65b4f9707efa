"""The goals and the opponent that Tactics' lessons share."""

from engine.lesson import OPPONENT, Attempt, Check, Means, Reply
from engine.phrases import gettext_noop as _
from engine.tactics.notation import short_move, short_moves
from engine.values import Move

BLADE = Means(
    lambda move: move.get("piece", "").startswith("blade"),
    _("That works too! This time, do it with a blade."),
)


def opening(*turns: str, buys: str = "") -> list[Move]:
    """Both visits to the shop, and then the turns."""
    return short_moves(f"buy {buys}", "buy", *turns)


def enemy(*plans: str) -> Reply:
    """An opponent who makes those of these actions that it can, and ends its turn."""
    return lambda position: map(short_move, (*plans, "pass"))


def claims(attempt: Attempt) -> bool:
    return bool(attempt.events("claim"))


def captures(kind: str) -> Check:
    return lambda attempt: any(
        death["piece"].startswith(kind) for death in attempt.events("death", OPPONENT)
    )


def stands_on(square: str) -> Check:
    return lambda attempt: any(piece["pos"] == square for piece in attempt.view["yourPieces"])
