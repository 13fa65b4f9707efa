"""The quick, seeded games that puzzles are mined from."""

from random import Random

from engine.catalogue import Form
from engine.game import Game
from engine.starting import new_game
from engine.tactics import constants as tactics
from engine.tactics.proving import UNSEEN_ITEMS
from engine.values import Move

GLANCES = 4
"""How many of its moves a player weighs, besides the strikes that it notices."""
STRIKES_NOTICED = 0.7
LONG_GAMES_KEPT = 0.25
"""Or half of Tactics' puzzles would be about the score at the turn limit."""
SPECIALS_SHARES = (0.2, 1.0)
"""Of Ultimate's turns, in which a special is considered. The low one keeps some to the end."""


def _deal_tactics(seed: str, chance: Random) -> Game:
    """Both sides scout, and only one may hold what a scout can't follow."""
    sly = chance.choice([0, 1, None, None])
    perks = tactics.EDITIONS[tactics.LATEST].perks
    plain = [key for key, perk in perks.items() if UNSEEN_ITEMS.isdisjoint(perk.free_items)]
    commanders = [chance.choice(list(perks) if seat == sly else plain) for seat in (0, 1)]
    game = new_game(
        "tactics", seed=seed, map=chance.choice(list(tactics.MAPS)), commanders=commanders
    )
    for seat in (0, 1):
        baskets = [
            move
            for move in game.valid_moves(seat)
            if "scout" in move["buy"] and (seat == sly or UNSEEN_ITEMS.isdisjoint(move["buy"]))
        ]
        game.play(seat, chance.choice(baskets))
    return game


def play_out(form: Form, seed: str) -> list[Game]:
    """Every position of one game, up to the last in which somebody is to move. It may be none."""
    chance = Random(seed)
    if form.game == "tactics":
        game = _deal_tactics(seed, chance)
    else:
        game = new_game(form.game, seed=seed, **form.options)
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
