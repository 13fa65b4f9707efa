from rest_framework import serializers
from rest_framework.request import Request

from accounts.credentials.authentication import caller, caller_if_any
from common.api.bodies import Body, checked_body
from common.api.routes import Refused, Section
from matches.api.terms import ILLEGAL
from puzzles import attempts, stock
from puzzles.lines import Line
from puzzles.shapes import PuzzleSolution, PuzzleState, PuzzleVerdict, state_of, turns_at

PUZZLES = Section("Puzzles")

NO_SUCH_PUZZLE = Refused(404, "not_found", "There is no such puzzle.")
NOT_READY = Refused(409, "not_ready", "A new puzzle is being proved. Ask again in a second.")
NONE_LEFT = Refused(409, "none_left", "You have tried every one of these.")
OVER = Refused(409, "puzzle_over", "You have finished this puzzle.")
STALE = Refused(409, "stale_nonce", "The puzzle has moved on since that turn.")


class NextPuzzleBody(Body):
    game = serializers.ChoiceField(stock.FORMS, required=False, help_text="Any, by default.")
    example = {"game": "classic"}


class PuzzleCheckBody(Body):
    move = serializers.DictField(help_text="An entry of the turn's `validMoves`.")
    example = {"move": {"type": "standard", "cell": 40}}


class PuzzleMoveBody(PuzzleCheckBody):
    nonce = serializers.IntegerField(help_text="The puzzle's.")
    example = {**PuzzleCheckBody.example, "nonce": 0}


@PUZZLES.route("GET /puzzles/daily", "getDailyPuzzle", is_public=True, refusals=[NOT_READY])
def daily(request: Request) -> PuzzleState:
    """Today's puzzle, with the caller's attempt at it, rating and streak.

    It is the same for everyone, and changes at midnight UTC.
    """
    puzzle, me = attempts.todays_puzzle(), caller_if_any(request)
    if puzzle is None:
        raise attempts.not_ready()
    return state_of(attempts.attempt_at(puzzle, me), me)


@PUZZLES.route(
    "POST /puzzles/next", "nextPuzzle", body=NextPuzzleBody, refusals=[NOT_READY, NONE_LEFT]
)
def next_puzzle(request: Request) -> PuzzleState:
    """Get a new puzzle, near your puzzle rating.

    It gives the same one again until that is solved, missed or given up.
    """
    me, body = caller(request), checked_body(request, NextPuzzleBody)
    return state_of(attempts.deal(me, body.get("game")), me)


@PUZZLES.route("GET /puzzles/{puzzleId}", "getPuzzle", is_public=True, refusals=[NO_SUCH_PUZZLE])
def one_puzzle(request: Request, puzzle_id: str) -> PuzzleState:
    """A puzzle, as far as the caller has got with it."""
    me = caller_if_any(request)
    return state_of(attempts.attempt_at(attempts.find_puzzle(puzzle_id), me), me)


@PUZZLES.route(
    "POST /puzzles/{puzzleId}/move",
    "moveInPuzzle",
    body=PuzzleMoveBody,
    refusals=[NO_SUCH_PUZZLE, OVER, STALE, ILLEGAL],
)
def move(request: Request, puzzle_id: str) -> PuzzleVerdict:
    """Move in a puzzle.

    A right move is answered by the best defence. A wrong one is taken back, and the first costs
    rating. An illegal one costs nothing.
    """
    me, body = caller(request), checked_body(request, PuzzleMoveBody)
    played = attempts.play(me, attempts.find_puzzle(puzzle_id), body["move"], body["nonce"])
    turns = turns_at(played.positions, played.seat)
    return {"right": played.is_right, "turns": turns, "puzzle": state_of(played.attempt, me)}


@PUZZLES.route(
    "POST /puzzles/{puzzleId}/check",
    "checkPuzzleMove",
    is_public=True,
    body=PuzzleCheckBody,
    refusals=[NO_SUCH_PUZZLE, OVER, ILLEGAL],
)
def check(request: Request, puzzle_id: str) -> None:
    """Ask why a move in a puzzle is illegal.

    It says nothing of a legal one. Puzzles have no previews, which would show the answer.
    """
    body = checked_body(request, PuzzleCheckBody)
    attempts.check(caller_if_any(request), attempts.find_puzzle(puzzle_id), body["move"])


@PUZZLES.route("POST /puzzles/{puzzleId}/solution", "showPuzzleSolution", refusals=[NO_SUCH_PUZZLE])
def solution(request: Request, puzzle_id: str) -> PuzzleSolution:
    """See a puzzle's solution.

    Unless you have finished the puzzle, this gives it up, which counts as a miss.
    """
    me = caller(request)
    attempt = attempts.give_up(me, attempts.find_puzzle(puzzle_id))
    line = Line(attempt.puzzle, attempt.moves)
    return {"turns": turns_at(line.positions, line.seat), "puzzle": state_of(attempt, me)}
