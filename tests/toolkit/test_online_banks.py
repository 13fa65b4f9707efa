"""How `gridlock play` and the viewer treat a game with banks."""

import asyncio

from gridlock.viewer.playback import Playback
from gridlock.viewer.records import Record
from tests.support.games import practice
from toolkit.duel.contestant import BotContestant, NoMove, share_of_bank
from toolkit.model.prompt import opening_messages
from toolkit.online.session import Session


def test_a_bot_thinks_less_as_its_bank_runs_low_and_a_model_is_not_shown_it(alice):
    turn = practice(alice, bank_seconds=3).turn(0)
    bot = BotContestant("strong", seconds=3600)
    bot.begin("seed")

    assert share_of_bank(turn) == 0.1
    assert asyncio.run(bot.choose(turn))["type"]
    assert opening_messages(turn) == opening_messages({**turn, "clocks": [1, None]})


def test_an_agent_with_no_move_is_asked_again_only_where_no_timeout_would_follow(alice):
    asked = []

    class Silent:
        async def answer(self, turn):
            asked.append("clocks" in turn)
            raise NoMove("it crashed")

    for terms in ({"turn_seconds": 60}, {"bank_seconds": 60}):
        asyncio.run(Session(None, None, [])._play(Silent(), practice(alice, **terms).turn(0)))

    assert asked == [False, True, True, True]


def test_a_saved_replay_shows_the_clocks_that_the_site_does(alice, api):
    game = practice(alice, bank_seconds=60, increment_seconds=30)
    game.play_on(3)
    api(alice).post(f"{game.path}/resign")
    saved = Playback(Record.model_validate(api().get(f"{game.path}/replay").json()))

    shown = [
        each["clocks"] for each in api().get(f"{game.path}/positions?at=0").json()["positions"]
    ]

    assert shown == [each["clocks"] for each in saved.positions(0, 32, None)]
    assert (shown[0], shown[1][0] > 60, shown[-1]) == (
        [60, None],
        True,
        saved.last_turn()["clocks"],
    )
