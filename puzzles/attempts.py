"""What a player may do with a puzzle: find one, move in it, or give it up."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import F
from django.db.models.functions import Abs
from django.utils.translation import gettext as _

import engine
from accounts.models import Player
from accounts.suspensions import check_not_suspended
from common.db.ids import could_be_id
from common.db.locks import locked
from common.errors import Refusal, not_found
from common.web import rate_limits
from engine.values import Move
from matches.play.moves import engine_refusals
from puzzles import rating, stock, streaks
from puzzles.lines import Line
from puzzles.models import Attempt, Puzzle, Solver

MOVES = rate_limits.Rate(per_second=2, burst=60)
DEALS = rate_limits.Rate(per_second=1, burst=30)
NEAREST = 5
"""A new puzzle is one of this many that are nearest to the player's rating."""
NEAR_ENOUGH = 150
"""How much further from it than the nearest the others may be."""


class Played(NamedTuple):
    attempt: Attempt
    seat: int
    is_right: bool
    positions: list[engine.Game]
    """After the move, and after each action of the defence."""


def find_puzzle(puzzle_id: str) -> Puzzle:
    puzzle = stock.released().filter(pk=puzzle_id).first() if could_be_id(puzzle_id) else None
    if puzzle is None:
        raise not_found(_("There is no such puzzle."))
    return puzzle


def todays_puzzle() -> Puzzle | None:
    return Puzzle.objects.filter(day=streaks.today()).first()


def not_ready() -> Refusal:
    message = _("A new puzzle is being proved. It will be here in a moment.")
    return Refusal(409, "not_ready", message, retry_after=1)


def attempt_at(puzzle: Puzzle, player: Player | None) -> Attempt:
    """An unsaved one, if they have not begun."""
    begun = puzzle.attempts.filter(player=player).first() if player else None
    return begun or Attempt(puzzle=puzzle, player_id=player.pk if player else "")


def locked_solver(player: Player) -> Solver:
    return locked(Solver.objects.all()).get_or_create(player=player)[0]


def deal(player: Player, form: str | None = None) -> Attempt:
    """A puzzle near the player's rating. One that is still open comes back, so none is dodged."""
    check_not_suspended(player)
    rate_limits.limit(f"puzzle-deals:{player.pk}", DEALS)
    forms = [form] if form else stock.FORMS
    with transaction.atomic():
        solver = locked_solver(player)
        waiting = Attempt.objects.filter(
            player=player, status=Attempt.Status.OPEN, puzzle__in=stock.in_stock(forms)
        )
        attempt = waiting.order_by("pk").first()
        if attempt is None and (puzzle_id := _near(solver, forms)):
            attempt = Attempt.objects.create(player=player, puzzle_id=puzzle_id)
    stock.keep_ahead_of(player, solver.rating, forms)
    if attempt is None:
        raise not_ready() if stock.is_digging(forms) else _none_left()
    return attempt


def _near(solver: Solver, forms: Sequence[str]) -> str | None:
    unseen = stock.in_stock(forms).exclude(attempts__player=solver.pk)
    by_gap = unseen.annotate(gap=Abs(F("rating") - solver.rating)).order_by("gap")
    nearest = list(by_gap.values_list("pk", "gap")[:NEAREST])
    ids = [pk for pk, gap in nearest if gap <= nearest[0][1] + NEAR_ENOUGH]
    return secrets.choice(ids) if ids else None


def _none_left() -> Refusal:
    return Refusal(409, "none_left", _("You have tried every one of these. Choose another game."))


@transaction.atomic
def play(player: Player, puzzle: Puzzle, move: Move, nonce: int) -> Played:
    """A wrong move is taken back, and the player may go on, unrated."""
    check_not_suspended(player)
    rate_limits.limit(f"puzzle-moves:{player.pk}", MOVES)
    solver, attempt = locked_solver(player), attempt_at(puzzle, player)
    _check_open(attempt)
    if nonce != attempt.nonce:
        raise Refusal(409, "stale_nonce", _("The puzzle has moved on since that turn."))
    line = Line(puzzle, attempt.moves)
    with engine_refusals():
        after = line.after(move)
    seen = len(line.positions)
    is_right, is_first_try = line.play(move), attempt.status == Attempt.Status.OPEN
    if is_first_try and (line.is_won or not is_right):
        attempt.rating_change = rating.rate(solver, player, puzzle, is_solved=is_right)
    if not is_right:
        attempt.status = Attempt.Status.MISSED
    elif line.is_won:
        attempt.status = Attempt.Status.SOLVED if is_first_try else Attempt.Status.SOLVED_LATE
        attempt.streak_day = streaks.day_to_count(puzzle)
    _save(attempt, line)
    return Played(attempt, line.seat, is_right, line.positions[seen:] if is_right else [after])


def check(player: Player | None, puzzle: Puzzle, move: Move) -> None:
    """Refuses an illegal move, with the reason. Of a legal one it tells nothing."""
    attempt = attempt_at(puzzle, player)
    _check_open(attempt)
    with engine_refusals():
        Line(puzzle, attempt.moves).after(move)


@transaction.atomic
def give_up(player: Player, puzzle: Puzzle) -> Attempt:
    """Plays the rest of the solution. It changes nothing once the attempt is over."""
    check_not_suspended(player)
    rate_limits.limit(f"puzzle-moves:{player.pk}", MOVES)
    solver, attempt = locked_solver(player), attempt_at(puzzle, player)
    if not attempt.is_over:
        if attempt.status == Attempt.Status.OPEN:
            attempt.rating_change = rating.rate(solver, player, puzzle, is_solved=False)
        line = Line(puzzle, attempt.moves)
        line.play_to_the_end()
        attempt.status = Attempt.Status.SHOWN
        _save(attempt, line)
    return attempt


def _check_open(attempt: Attempt) -> None:
    if attempt.is_over:
        raise Refusal(409, "puzzle_over", _("You have finished this puzzle."))


def _save(attempt: Attempt, line: Line) -> None:
    if attempt.pk is None and attempt.puzzle.day == streaks.today():
        stock.want_tomorrows()
    attempt.moves, attempt.nonce = line.moves, attempt.nonce + 1
    attempt.save()
