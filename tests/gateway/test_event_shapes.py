"""An event has only the keys that the API's description gives it."""

from pydantic import TypeAdapter

from common.api.json import write_json
from gateway.events import event_for
from gateway.shapes import OtherEvent
from tests.support.events import Event, do_event_work, people
from tournaments.entering.entries import join
from tournaments.planning.plans import change_plan


def test_word_of_a_place_in_a_tournament_is_as_described(staff, agent):
    event = Event(people(2), staff, capacity=2)
    join(event.id, agent, wait=True)
    change_plan(event.id, staff, {"capacity": 3})
    do_event_work()

    sent = write_json(event_for(agent.notices.get(event="tournament_promoted")))

    told = TypeAdapter(OtherEvent).validate_json(sent, strict=True, extra="forbid")
    assert (told["name"], told["startsAt"].date()) == ("Test Cup", event.row.starts_at.date())
