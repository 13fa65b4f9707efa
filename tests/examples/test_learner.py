import os
import random
import sys
import sysconfig

import engine
from examples.python import learner
from tests.support.outsiders import Running
from tests.support.server import ROOT


def test_the_learner_trains_sits_the_exam_and_joins_the_ladder(server, tmp_path):
    me = server.agent(autoJoin=False)
    command = [sys.executable, learner.__file__, "--seconds", "0.2", "--games", "12"]
    settings = {
        "GRIDLOCK_URL": server.url,
        "GRIDLOCK_API_KEY": me.registered["apiKey"],
        "PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"],
        "PYTHONPATH": str(ROOT),
    }
    with Running(command, tmp_path, **settings) as run:
        exam_id = run.says(r"Sitting an exam of 12 games in laundry: \S+/(\S+)")[1]
        run.says("Exam games played")
        # The rest is given up, to keep the test short.
        exam = me.delete(f"/exams/{exam_id}").json()
        run.says("Online for the ladder of laundry")
        (queue,) = me.get("/ladder").json()["queues"]
        assert run.interrupt() == 0

    assert (exam["refusals"], exam["timeouts"], queue["bots"]) == (0, 0, True)
    assert f"(95% interval {exam['low']} to {exam['high']})" in run.output


def test_a_little_training_beats_random_play():
    weights, chance, wins = {}, random.Random(1), 0
    for _game in range(200):
        learner.play_and_learn(weights, chance)
    for seed in range(20):
        game, seat = engine.new_game("laundry", seed=str(seed)), seed % 2
        while game.to_move:
            mover = game.to_move[0]
            moves, rows = (
                game.valid_moves(mover),
                learner.rows_for(weights, game.view(mover), mover),
            )
            best = max(moves, key=lambda move, rows=rows: learner.worth(rows, move))
            game.play(mover, best if mover == seat else chance.choice(moves))
        wins += game.result.ranks[seat] < game.result.ranks[1 - seat]
    assert wins >= 19
