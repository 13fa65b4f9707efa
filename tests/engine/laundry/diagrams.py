"""Walls drawn as text: X is seat 0's cat, O is seat 1's, and ? is a cell that is recycled."""

import engine
from engine.laundry.wall import mask_of

RULES = engine.games["laundry"]


def cells(diagram):
    return [{"X": 0, "O": 1, "?": None}[sign] for sign in diagram.split()]


def position(diagram, seed="s", target=100, version=2, **fields):
    game = engine.new_game("laundry", seed=seed, target=target, rules_version=version)
    colours = mask_of(cell for cell, seat in enumerate(cells(diagram)) if seat)
    state = game._state._replace(**{"colours": colours, "scores": (0, 0), **fields})
    return engine.Game(game.rules, game.setup, state)


def play(game, cell):
    game.play(game.to_move[0], {"cell": cell})
    return game


def figures(game):
    return [tuple(figure.values()) for figure in game.view(None)["lastFigures"]]
