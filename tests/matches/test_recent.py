import pytest

import engine
from tests.support.games import challenge, practice


@pytest.mark.parametrize("name", engine.games)
def test_recent_actions_have_the_events_that_each_reader_was_told(alice, api, name):
    game = practice(alice, "self", game=name)
    assert api().get(f"{game.path}/recent").json() == {"actions": []}
    told = {0: [], 1: [], None: []}
    for count in range(1, 13):
        game.play_on(1)
        for seat, actions in told.items():
            actions.append({"actionCount": count, "events": game.turn(seat)["events"]})
    for seat in (0, 1):
        assert api(alice).get(f"{game.path}/recent", seat=seat).json()["actions"] == told[seat][2:]
    assert api().get(f"{game.path}/recent").json()["actions"] == told[None][2:]


def test_only_its_own_seat_reads_which_suspect_is_the_bait(alice, bob, api):
    game = challenge(alice, bob)
    game.play(0, {"type": "bait", "cell": 40})
    game.play(1, {"type": "standard", "cell": 0})
    baits = [
        reader.get(f"{game.path}/recent").json()["actions"][0]["events"][0].get("cell")
        for reader in (*map(api, game.players), api())
    ]
    assert baits == [40, None, None]
