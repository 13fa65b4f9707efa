import engine
from engine.tactics.constants import MAPS


def test_casual_beats_random_from_either_seat_on_every_map():
    for layout in MAPS:
        for seat in (0, 1):
            game = engine.new_game("tactics", map=layout)
            bots = {seat: engine.bot("casual", layout, 60), 1 - seat: engine.bot("random", layout)}
            while game.to_move:
                mover = game.to_move[0]
                game.play(mover, bots[mover](game.turn(mover)))
            assert game.result.ranks[1 - seat] == 2, (layout, seat)
