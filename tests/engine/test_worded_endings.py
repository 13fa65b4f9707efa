import pytest

import engine


@pytest.mark.parametrize(
    ("kind", "cause", "by", "sentence"),
    [
        ("abort", "stopped", "staff", "Staff stopped the game."),
        ("abort", "stopped", None, "The exam stopped, so this game doesn't count."),
        ("stop", "time_up", "clock", "The round's time was up, so the scores decided."),
        ("cut_off", "time_up", "clock", "The round's time was up, so no other game is played."),
    ],
)
def test_an_ending_is_worded_by_what_it_ended_and_who_caused_it(kind, cause, by, sentence):
    ending = {"type": kind, "seat": None, "cause": cause, "by": by, "actionCount": 0}
    turn = {**engine.new_game("ultimate", 2, "seed").turn(0), "endings": [ending]}

    assert sentence in engine.text(turn).splitlines()
