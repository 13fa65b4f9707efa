"""A review, action by action. The server takes the same steps one at a time."""

from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import Annotated

from typing_extensions import TypedDict

from engine.game import Game
from engine.review.judging import DOUBT, Judgement, judge
from engine.shapes import About, Move, Seat
from engine.starting import apply_actions, replay
from engine.values import Json

LABELS = {"inaccuracy": DOUBT, "mistake": 0.18, "blunder": 0.3}
"""By the least loss that earns each."""
SUSPECT = 0.06
"""A first look that finds this much is not believed until a deeper one agrees."""
UNSCORED = ("opening", "shop", "forced", "timeout", "resign", "already_lost")
"""Notes on actions that say nothing of a seat's skill."""
ACCURACY_POWER = 5
"""A move that loses 0.1 scores 0.59, and one that loses 0.3 scores 0.17."""


class Finding(TypedDict):
    number: Annotated[int, About("Of the action, from 1.", example=17)]
    seat: Seat
    move: Annotated[Move | None, About("Null for a timeout or a resignation.")]
    best: Annotated[Move | None, About("`move` itself, unless a better one was found.")]
    loss: Annotated[float, About("The share of winning chances given up.", minimum=0, maximum=1)]
    label: Annotated[str | None, About(enum=[*LABELS, None])]
    note: Annotated[
        str | None,
        About(
            "Why it is not scored, or which forced result it changed.",
            enum=[*UNSCORED, "missed_win", "allowed_loss", "delayed_win", "hastened_loss", None],
        ),
    ]
    badLuck: Annotated[
        str | None,
        About("What it met unseen, such as `mine`, `phantom` or `bait`. That adds no loss."),
    ]


def findings_in(record: Json) -> Iterator[Finding]:
    """Of a replay. Raises ValueError unless it has two seats."""
    game = replay({**record, "actions": []})
    if game.setup.players != 2:
        raise ValueError(f"Only a game of two can be reviewed, and this has {game.setup.players}.")
    for number, action in enumerate(record["actions"], 1):
        yield finding_for(game, action, number)
        apply_actions(game, [action])


def finding_for(before: Game, action: Json, number: int) -> Finding:
    finding = look_at(before, action, number)
    return look_at(before, action, number, again=True) if is_suspect(finding) else finding


def look_at(before: Game, action: Json, number: int, again: bool = False) -> Finding:
    """The first look, or else the deeper one that a suspect needs."""
    seat, after = action["seat"], before.copy()
    if action.get("timeout") or action.get("resign"):
        move, bad_luck = None, None
    else:
        move = after.play(seat, action["move"])
        bad_luck = before.rules.bad_luck(before.view(seat), seat, after.events(seat))
    best, loss, note = _judged(before, action, move, again)
    return {
        "number": number,
        "seat": seat,
        "move": move,
        # A listed move has notes, such as `captures`, and a recorded one has none.
        "best": best if best is None or best is move else before.copy().play(seat, best),
        "loss": loss,
        "label": next((label for label in reversed(LABELS) if loss >= LABELS[label]), None),
        "note": note,
        "badLuck": bad_luck,
    }


def is_suspect(first_look: Finding) -> bool:
    return first_look["loss"] >= SUSPECT


def accuracy_of(findings: Iterable[Finding], seat: int) -> float | None:
    """From 0 to 1. None if the seat had no choice that mattered."""
    scores = [
        (1 - each["loss"]) ** ACCURACY_POWER
        for each in findings
        if each["seat"] == seat and each["note"] not in UNSCORED
    ]
    return round(fmean(scores), 3) if scores else None


def _judged(before: Game, action: Json, move: Move | None, again: bool) -> Judgement:
    if action.get("resign"):
        return Judgement(None, 0.0, "resign")
    if action.get("opening"):
        return Judgement(move, 0.0, "opening")
    turn = before.turn(action["seat"])
    if turn["event"] == "buy_phase":
        # What is bought pays off beyond any search's horizon.
        return Judgement(move, 0.0, "shop" if move else "timeout")
    if move is None:
        return judge(turn, None, again)._replace(note="timeout")
    if not move.get("pay") and sum(not each.get("pay") for each in turn["validMoves"]) == 1:
        return Judgement(move, 0.0, "forced")
    return judge(turn, move, again)
