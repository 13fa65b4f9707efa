"""One game, played on a server and offline, and what the offline referee notes."""

import asyncio
import json
from random import Random

import pytest

import engine
from matches.play.snapshots import read_snapshot
from matches.replay.record import replay_of
from tests.support.games import challenge
from toolkit.duel.contestant import Contestant, NoMove, UnreadableReply
from toolkit.duel.referee import Referee
from toolkit.duel.table import Seat, Table

OF_THE_PLACE = {"gameId", "timeoutAt", "rulesUrl", "canAbort", "games", "rated", "prices"}
OF_THE_PLAYER = {"playerId", "name", "kind", "colours", "rating", "provisional", "seconds"}


def comparable(message):
    left_out = OF_THE_PLACE | OF_THE_PLAYER
    return json.loads(
        json.dumps(message, default=str),
        object_hook=lambda found: {k: v for k, v in found.items() if k not in left_out},
    )


@pytest.mark.parametrize(
    ("game", "players"), [("tactics", 2), ("laundry", 2), ("ultimate", 2), ("ultimate", 3)]
)
def test_a_game_gives_the_same_turns_strikes_and_replay_on_a_server_and_offline(
    alice, bob, charlie, game, players
):
    match = challenge(alice, *[bob, charlie][: players - 1], game=game)
    snapshot = read_snapshot(match.id)
    seats = [Seat(number, f"p{number}", "agent") for number in range(players)]
    table = Table(snapshot.opening_position(), seats, snapshot.series.turn_seconds)
    chance, strikes_seen = Random(1), set()
    # After two timeouts a move wipes the strikes. In the end every seat falls silent.
    script = iter("m" * 6 + "tt" * players + "m" * (2 * players + 1) + "t" * 12)
    while table.position.to_move:
        seat = seats[table.position.to_move[0]]
        if next(script) == "t":
            match.time_out()
            table.time_out(seat)
        else:
            moves = table.position.valid_moves(seat.number)
            move = chance.choice([m for m in moves if m.get("type", "standard") == "standard"])
            match.play(seat.number, move)
            table.play(seat, move)
        for each in seats:
            assert comparable(table.turn_for(each)) == comparable(match.turn(each.number))
        strikes_seen.add(seat.strikes)
    assert strikes_seen == {0, 1, 2, 3}
    assert table.replay()["result"]["reason"] == "forfeit"
    assert comparable(table.replay()) == comparable(replay_of(read_snapshot(match.id)))


class Scripted(Contestant):
    """Each step is an exception to raise, or keys to add to the first valid move."""

    def __init__(self, *steps):
        super().__init__("scripted")
        self.steps, self.turns = list(steps), []

    async def choose(self, turn):
        self.turns.append(turn)
        step = self.steps.pop(0) if self.steps else {}
        if isinstance(step, Exception):
            raise step
        return turn["validMoves"][0] | step


def played(first, turns):
    seats = [Seat(0, "A", "agent"), Seat(1, "B", "agent")]
    table, second = Table(engine.new_game("ultimate"), seats, 60), Scripted()
    referee = Referee(table, [first, second], lambda fault: None)
    for _turn in range(turns):
        asyncio.run(referee.play_turn())
    return table, second


def test_a_memo_comes_back_to_its_seat_alone_until_it_is_replaced():
    first = Scripted({"memo": "plan", "reasoning": "why"}, {}, {"memo": ""})
    table, second = played(first, 7)
    assert [turn.get("memo") for turn in first.turns] == [None, "plan", "plan", None]
    assert '"plan"' not in json.dumps([second.turns, table.actions])
    assert '"why"' not in json.dumps(second.turns)


def test_an_action_notes_its_reasoning_and_the_cost_of_every_try():
    first = Scripted(
        {"cell": -1, "usage": {"inputTokens": 1}, "reasoning": "wrong"},
        UnreadableReply("no_move", "No move.", {"inputTokens": 2}),
        {"usage": {"inputTokens": 4, "cost": 0.5}, "reasoning": "right"},
        {"cell": -1, "usage": {"outputTokens": 9}},
        NoMove("it gave up"),
    )
    moved, plain, lost = played(first, 3)[0].actions
    assert moved["move"].keys() == {"type", "cell"}
    assert (moved["reasoning"], moved["refusals"]) == ("right", 2)
    assert moved["usage"] == {"inputTokens": 7, "cost": 0.5}
    assert plain.keys() == {"seat", "move", "seconds"}
    assert (lost["timeout"], lost["refusals"], lost["usage"]) == (True, 1, {"outputTokens": 9})
