from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.api import refusal
from tests.support.cast import register
from tests.support.events import Event, people
from tournaments.running import controls


def in_hours(hours):
    return timezone.now() + timedelta(hours=hours)


def test_current_is_the_soonest_open_event_that_the_caller_may_enter_or_a_running_one(api, alice):
    assert refusal(api(alice).get("/tournaments/current")) == (404, "not_found")
    running = Event(people(2)).next_round()
    assert api(alice).get("/tournaments/current").json()["id"] == running.id
    for_agents = Event(audience="agents", starts_at=in_hours(1))
    Event(entry_code="club", starts_at=in_hours(1))
    Event(people(2), capacity=2, starts_at=in_hours(1))
    later, _latest = Event(starts_at=in_hours(2)), Event(starts_at=in_hours(3))
    assert api(alice).get("/tournaments/current").json()["id"] == later.id
    assert api(register("Robot")).get("/tournaments/current/").json()["id"] == for_agents.id


def test_an_agent_joins_and_leaves_the_current_event_with_no_body(api):
    event, agent = Event(), api(register("Robot"))
    for _twice in range(2):
        joined = agent.post("/tournaments/join", b"").json()
    assert (joined["id"], joined["joined"], joined["entrants"]) == (event.id, True, 1)
    assert agent.post("/tournaments/leave").json()["joined"] is False
    assert agent.get(f"/tournaments/{event.id}").json()["standings"] == []


@pytest.mark.parametrize("body", [{}, {"pay": 9}, {"pay": 11}])
def test_a_fee_must_be_named(api, alice, body):
    Event(fee=10)
    answer = api(alice).post("/tournaments/join", body)
    assert (refusal(answer), answer.json()["error"]["fee"]) == ((402, "payment_required"), 10)
    assert api(alice).post("/tournaments/join", {"pay": 10}).json()["joined"]


def test_each_refusal_has_its_code(api, alice, bob, guest, staff):
    def joining(player, event, **body):
        return refusal(api(player).post("/tournaments/join", {"tournament": event.id, **body}))

    event = Event([bob])
    controls.withdraw(event.entry(bob), staff, "Asked to")
    assert joining(bob, event) == (403, "removed")
    assert joining(None, event) == (401, "unauthenticated")
    assert joining(guest, event) == (403, "account_required")
    assert joining(alice, event, pay="10") == (400, "malformed")
    assert joining(alice, event, tournament="nothing") == (404, "not_found")
    assert joining(alice, Event(audience="agents")) == (403, "not_eligible")
    assert joining(alice, Event(entry_code="club")) == (403, "wrong_entry_code")
    assert joining(alice, Event(people(2), capacity=2)) == (409, "tournament_full")
    assert joining(register("Stray"), Event(fee=1), pay=1) == (403, "owner_required")
    leaving = api(alice).post("/tournaments/leave", {"tournament": event.id})
    assert refusal(leaving) == (409, "not_entered")


def test_a_code_finds_its_event_is_never_shown_and_cannot_be_guessed_at(
    api, alice, bob, rate_limits
):
    Event()
    coded = Event(entry_code="Club9")
    answer = api(alice).post("/tournaments/join", {"entryCode": " club9"})
    assert answer.json()["id"] == coded.id
    assert b"lub9" not in answer.content + api(alice).get(f"/tournaments/{coded.id}").content
    guesser = api(bob)
    guesses = [guesser.post("/tournaments/join", {"entryCode": str(n)}) for n in range(22)]
    assert {guess.status_code for guess in guesses} == {403, 429}


def test_a_finished_event_gives_its_rounds_standings_and_bracket(api):
    players = people(3)
    event = Event(players, playoff_size=4, rounds_wanted=3, best_of=3).finish(players)
    found = api().get(f"/tournaments/{event.id}").json()
    ids = [player.pk for player in players]
    assert (found["status"], found["champion"]["playerId"]) == ("finished", ids[0])
    assert [(row["playerId"], row["points"], row["place"]) for row in found["standings"]] == [
        (ids[0], 9, 1),
        (ids[1], 6, 2),
        (ids[2], 3, 3),
    ]
    for match, bye in found["rounds"]:
        winner = min(match["a"], match["b"], key=ids.index)
        assert (match["result"], len(match["games"])) == (
            "1-0" if winner == match["a"] else "0-1",
            2,
        )
        assert (bye["b"], bye["result"], bye["games"]) == (None, "1-0", [])
    assert [[each["seeds"] for each in matches] for matches in found["bracket"]] == [
        [[1, None], [2, 3]],
        [[1, 2]],
    ]
    Event(game_name="laundry", options={})

    def listed(path, **query):
        return [each["id"] for each in api().get(path, **query).json()["tournaments"]]

    assert len(listed("/tournaments")) == 2
    assert listed("/tournaments/history") == listed("/tournaments", game="ultimate") == [event.id]
    assert listed("/tournaments", status="swiss") == []
    assert refusal(api().get("/tournaments", status="soon")) == (400, "malformed")


def test_joining_again_with_another_commander_is_refused(api, alice):
    event, me = Event(game_name="tactics", options={}), api(alice)
    for _twice in range(2):
        assert me.post("/tournaments/join", {"commander": "economist"}).status_code == 200

    again = me.post("/tournaments/join", {"commander": "aggressive"})

    assert refusal(again) == (409, "already_set")
    assert event.entry(alice).picks == {"commander": "economist"}
