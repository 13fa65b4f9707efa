"""A first try at a puzzle is a game of Elo between the player and the puzzle."""

import math

from django.db.models import F

from accounts.models import Player
from puzzles.models import Puzzle, Solver
from ratings.scoring import elo

USUAL_RATINGS = {1: 1200, 2: 1600, 3: 2000}
"""By turns. They are a guess, which attempts then correct."""
USUAL_MOVES_TO_AN_ANSWER = 8
POINTS_FOR_TWICE_THE_MOVES = 80
SUITABLE_GAP = 400


def first_guess(turns: int, moves_to_an_answer: float) -> float:
    doublings = math.log2(moves_to_an_answer / USUAL_MOVES_TO_AN_ANSWER)
    return USUAL_RATINGS[turns] + POINTS_FOR_TWICE_THE_MOVES * doublings


def turns_that_suit(rating: float) -> list[int]:
    rating = min(max(rating, min(USUAL_RATINGS.values())), max(USUAL_RATINGS.values()))
    return [turns for turns, usual in USUAL_RATINGS.items() if abs(usual - rating) < SUITABLE_GAP]


def rate(solver: Solver, player: Player, puzzle: Puzzle, *, is_solved: bool) -> int:
    """Changes both ratings, and gives the change in the player's as it is shown."""
    before = solver.rating
    surprise = is_solved - elo.expectation(before, puzzle.rating)
    solver.rating += elo.k_factor(solver.times_rated) * surprise
    solver.times_rated += 1
    solver.save()
    # An agent can search, so its results say nothing of how hard people find a puzzle.
    if not player.is_agent:
        Puzzle.objects.filter(pk=puzzle.pk).update(
            rating=F("rating") - elo.k_factor(puzzle.times_rated) * surprise,
            times_rated=F("times_rated") + 1,
        )
        puzzle.refresh_from_db(fields=["rating", "times_rated"])
    return round(solver.rating) - round(before)
