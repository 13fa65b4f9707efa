"""The quick, seeded games that puzzles are mined from."""

from random import Random

from engine.catalogue import Form, games
from engine.game import Game
from engine.starting import new_game
from engine.values import Move

GLANCES = 4
"""How many of its moves a player weighs, besides the strikes that it notices."""
STRIKES_NOTICED = 0.7
LONG_GAMES_KEPT = 0.25
"""The share kept of games that reach the turn limit, or half of Tactics' puzzles would end so."""
SPECIALS_SHARES = (0.2, 1.0)
"""A game considers specials in one of these shares of its turns. The low one makes them last."""


def play_out(form: Form, seed: str) -> list[Game]:
    """Every position of one game, up to the last in which somebody is to move. It may be none."""
    chance = Random(seed)
    options, first_moves = games[form.game].guide.deal(chance)
    game = new_game(form.game, seed=seed, **form.options, **options)
    for move in first_moves:
        game.play(game.to_move[0], move)
    specials_share, positions = chance.choice(SPECIALS_SHARES), []
    while game.to_move:
        positions.append(game.copy())
        game.play(game.to_move[0], _choose(game, specials_share, chance))
    ran_long = game.result is not None and game.result.reason == "limit"
    return [] if ran_long and chance.random() > LONG_GAMES_KEPT else positions


def _choose(game: Game, specials_share: float, chance: Random) -> Move:
    rules, state, seat = game.rules, game.state, game.to_move[0]
    moves = game.valid_moves(seat)
    if chance.random() > specials_share:
        moves = [move for move in moves if move.get("type") == "standard"] or moves
    strikes = [
        move
        for move in moves
        if ("captures" in move or "hits" in move) and chance.random() < STRIKES_NOTICED
    ]

    def worth(move: Move) -> tuple[int, float]:
        after = rules.advance(state, seat, move)
        if result := rules.result(after):
            return result.ranks[1 - seat] - result.ranks[seat], 0.0
        return 0, rules.appraise(after, seat)

    return max(strikes + chance.sample(moves, min(GLANCES, len(moves))), key=worth)
