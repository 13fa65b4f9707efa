"""Puzzle ratings and attempts, when accounts are merged, exported or deleted."""

from collections.abc import Iterator, Sequence
from typing import Any

from accounts.models import Player
from common.db.batches import in_batches
from common.db.locks import locked
from puzzles.attempts import locked_solver
from puzzles.models import Attempt, Solver
from puzzles.shapes import ExportedAttempt, ExportedPuzzleRating


def hand_over_puzzles(source: Player, target: Player, **_signal: Any) -> None:
    """The rating that rests on more puzzles stays, and every day that either solved counts."""
    if not Solver.objects.filter(player=source).exists():
        return
    solvers = {
        player: locked_solver(player) for player in sorted((source, target), key=lambda p: p.pk)
    }
    given, kept = solvers[source], solvers[target]
    if given.times_rated > kept.times_rated:
        kept.rating, kept.times_rated = given.rating, given.times_rated
        kept.save()
    given.delete()

    handed = Attempt.objects.filter(player=source)
    for own in Attempt.objects.filter(player=target, puzzle__in=handed.values("puzzle")):
        other = handed.get(puzzle=own.puzzle_id)
        (own if _progress(other) > _progress(own) else other).delete()
    handed.update(player=target)


def _progress(attempt: Attempt) -> tuple[bool, bool, int]:
    return attempt.streak_day is not None, attempt.is_over, attempt.nonce


def erase_puzzles(players: Sequence[Player], **_signal: Any) -> None:
    solvers = Solver.objects.filter(player__in=players)
    list(locked(solvers).values("pk"))
    Attempt.objects.filter(player__in=players).delete()
    solvers.delete()


def export_rating(player: Player) -> ExportedPuzzleRating | None:
    solver = Solver.objects.filter(player=player).first()
    return {"rating": round(solver.rating), "puzzles": solver.times_rated} if solver else None


def export_attempts(player: Player) -> Iterator[ExportedAttempt]:
    for attempt in in_batches(Attempt.objects.filter(player=player).order_by("pk")):
        yield {
            "puzzleId": attempt.puzzle_id,
            "status": attempt.status,
            "moves": attempt.moves,
            "ratingChange": attempt.rating_change,
            "streakDay": attempt.streak_day.isoformat() if attempt.streak_day else None,
            "time": attempt.started_at,
        }
