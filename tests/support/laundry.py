"""Steering a game of Cat Laundry whose seed is secret."""

from random import Random

import engine


def foreseen(turn, move):
    return engine.games["laundry"].preview(turn["board"], turn["seat"], move)


def greediest(turn):
    """The move that scores most. Ties are shuffled, so that no game goes in circles."""
    moves = Random(turn["turnNumber"]).sample(turn["validMoves"], len(turn["validMoves"]))
    return max(moves, key=lambda move: sum(foreseen(turn, move)["scores"]))
