"""What is told of a puzzle. Nothing in it comes from the script before the solver has earned it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated

from django.utils.translation import gettext as _
from typing_extensions import TypedDict

import engine
from accounts.models import Player
from common.web.languages import reply_language
from engine.shapes import About, Events, Move, SeatTurn
from engine.values import Json
from matches.play.translated_history import history_in, with_history_in
from puzzles import stock, streaks
from puzzles.lines import Line
from puzzles.models import Attempt, Solver
from ratings.scoring import elo

TELLING_NOTES = ("captures", "hits", "claimsNode")
"""In a game, valid moves carry these. In a puzzle they would point at the answer."""


class PuzzleTurn(SeatTurn):
    events: Events


class PuzzleSolver(TypedDict):
    rating: Annotated[int, About("At puzzles.", example=1500)]
    provisional: bool
    streak: Annotated[int, About("Daily puzzles solved in a row, up to today or yesterday.")]
    solvedToday: bool


class PuzzleState(TypedDict):
    puzzleId: str
    game: Annotated[str, About("Its form.", enum=list(stock.FORMS))]
    day: Annotated[str | None, About("Of a daily puzzle, in UTC.", example="2030-03-01")]
    isToday: Annotated[bool, About("Whether it is today's daily puzzle.")]
    turns: Annotated[int, About("To win in, with the one in progress.", example=2)]
    turnsLeft: int
    briefing: Annotated[str, About("What a solver needs to know besides the board.")]
    rating: Annotated[int, About("The puzzle's.", example=1600)]
    status: Annotated[str, About("Of the caller's attempt.", enum=Attempt.Status.values)]
    nonce: Annotated[int, About("Send it with the next move.")]
    ratingChange: Annotated[int | None, About("The caller's, once the attempt is rated.")]
    played: Annotated[list[str], About("Both sides' actions since the puzzle began, in words.")]
    turn: Annotated[PuzzleTurn, About("After the right moves so far. Its moves carry no notes.")]
    solver: PuzzleSolver


class PuzzleVerdict(TypedDict):
    right: Annotated[bool, About("Whether the move still forces a win in time.")]
    turns: Annotated[list[PuzzleTurn], About("After the move, and each action of the defence.")]
    puzzle: PuzzleState


class PuzzleSolution(TypedDict):
    turns: Annotated[list[PuzzleTurn], About("The start, and then after each action.")]
    puzzle: PuzzleState


class ExportedPuzzleRating(TypedDict):
    rating: Annotated[int, About(example=1500)]
    puzzles: Annotated[int, About("How many the rating rests on.")]


class ExportedAttempt(TypedDict):
    puzzleId: str
    status: Annotated[str, About(enum=Attempt.Status.values)]
    moves: Annotated[list[Move], About("The right ones so far.", example=[])]
    ratingChange: int | None
    streakDay: Annotated[str | None, About("The day that it counts for.", example="2030-03-01")]
    time: datetime


def state_of(attempt: Attempt, player: Player | None) -> PuzzleState:
    puzzle = attempt.puzzle
    line = Line(puzzle, attempt.moves)
    turn: PuzzleTurn = {**line.game.turn(line.seat), "events": []}
    for move in turn.get("validMoves", ()):
        for note in TELLING_NOTES:
            move.pop(note, None)
    played = line.game.history(line.seat, last=len(line.positions) - 1)
    return {
        "puzzleId": puzzle.pk,
        "game": puzzle.form,
        "day": puzzle.day.isoformat() if puzzle.day else None,
        "isToday": puzzle.day == streaks.today(),
        "turns": puzzle.turns,
        "turnsLeft": 0 if line.is_won else line.turns_left,
        "briefing": _briefing(puzzle.form, puzzle.turns, line.positions[0].view(line.seat)),
        "rating": round(puzzle.rating),
        "status": attempt.status,
        "nonce": attempt.nonce,
        "ratingChange": attempt.rating_change,
        "played": history_in(reply_language(), turn["game"], played),
        "turn": _translated(turn),
        "solver": _solver(player),
    }


def turns_at(positions: Sequence[engine.Game], seat: int) -> list[PuzzleTurn]:
    return [
        _translated({**game.turn(seat, with_moves=False), "events": game.events(seat)})
        for game in positions
    ]


def _translated(turn: PuzzleTurn) -> PuzzleTurn:
    return with_history_in(reply_language(), turn["game"], turn)


def _solver(player: Player | None) -> PuzzleSolver:
    solver = (Solver.objects.filter(player=player).first() if player else None) or Solver()
    standing = streaks.daily_standing(player)
    return {
        "rating": round(solver.rating),
        "provisional": solver.times_rated < elo.PROVISIONAL_MATCHES,
        "streak": standing.streak,
        "solvedToday": standing.is_solved,
    }


def _briefing(form: str, turns: int, view: Json) -> str:
    """It goes by the position alone, and so is no clue to which ending the answer uses."""
    if form == "classic":
        words = _(
            "Three macros in a row win. Your cell picks the macro that your opponent plays in."
        )
    elif form == "ultimate":
        words = _("The game ends when no macro is open, and the higher score wins.")
    elif form == "laundry":
        words = _("First to %(target)d points wins. It takes no luck.") % view
    else:
        words = _(
            "Nothing is hidden: the enemy has no mines or overclocks, its HP is as shown, "
            "and no phantom is in the fog."
        )
    if "turnLimit" in view and view["turn"] + 2 * turns > view["turnLimit"]:
        return " ".join((words, _("After turn %(turnLimit)d, the higher score wins.") % view))
    return words
