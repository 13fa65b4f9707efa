import engine


def test_casual_takes_nine_points_in_ten_from_random():
    wins = 0
    for number in range(20):
        game, seat = engine.new_game("laundry", seed=number), number % 2
        bots = {seat: engine.bot("casual", number, 60), 1 - seat: engine.bot("random", number)}
        while game.to_move:
            mover = game.to_move[0]
            game.play(mover, bots[mover](game.turn(mover)))
        wins += game.result.ranks[1 - seat] == 2
    assert wins >= 18
