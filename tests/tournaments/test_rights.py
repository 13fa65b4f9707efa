"""The services check who may, and the admin offers only what they would do."""

import pytest
from django.contrib.auth.models import Permission
from django.utils import timezone

from accounts.models import Player
from common.errors import Refusal
from tests.support.events import Event, make_organiser, people
from tournaments.entering.imports import enter_free_of_charge, preview_import
from tournaments.planning.plans import change_plan, create_tournament
from tournaments.running import controls, corrections, sanctions

pytestmark = pytest.mark.django_db
ENTRIES, MATCHES = "/admin/tournaments/entry/", "/admin/tournaments/pairing/"


@pytest.mark.parametrize("who", ["an entrant", "another organiser", "no longer staff"])
def test_only_its_organiser_may_run_an_event(who):
    organiser, rival, *players = people(4)
    event = Event(players, organiser, rounds_wanted=4).next_round().finish_round(players)
    entry, pairing = event.entry(players[0]), event.pairings()[0]
    actor = {"an entrant": players[0], "another organiser": make_organiser(rival)}.get(who)
    if actor is None:
        actor, organiser.is_staff = organiser, False
    for act in [
        lambda: controls.pause(event.id, actor, "Spite"),
        lambda: controls.resume(event.id, actor),
        lambda: controls.start_round_now(event.id, actor, 2),
        lambda: controls.withdraw(entry, actor, "Spite"),
        lambda: controls.disqualify(entry, actor, "Spite"),
        lambda: controls.reinstate(entry, actor, "Spite"),
        lambda: corrections.correct_result(pairing, "draw", actor, "Spite"),
        lambda: controls.cancel(event.id, actor, "Spite"),
        lambda: change_plan(event.id, actor, {"name": "Mine"}),
        lambda: enter_free_of_charge(event.id, [rival], actor),
        lambda: preview_import(event.row, b"name\nNobody", "utf-8", actor),
    ]:
        with pytest.raises(Refusal, match="Only its organiser"):
            act()


def test_only_an_organiser_may_make_an_event():
    with pytest.raises(Refusal, match="Only an organiser"):
        create_tournament(people(1)[0], name="Mine", game_name="tactics", starts_at=timezone.now())


def test_a_correction_is_offered_only_while_it_can_be_made(client, staff):
    players = people(2)
    event = Event(players, staff, playoff_size=4).next_round().finish_round(players)
    address = f"{MATCHES}{event.pairings()[0].pk}/correct/"
    client.force_login(staff)
    assert address in client.get(MATCHES).text
    event.next_round()
    assert address not in client.get(MATCHES).text
    assert "The playoff has started" in client.get(address, follow=True).text


def test_nothing_is_offered_in_a_cancelled_event(client, staff):
    players = people(2)
    event = Event(players, staff, rounds_wanted=2).next_round().finish_round(players)
    controls.cancel(event.id, staff, "The hall is shut")
    client.force_login(staff)
    assert "/correct/" not in client.get(MATCHES).text
    assert "/disqualify/" not in client.get(ENTRIES).text


def test_an_act_is_offered_only_to_those_who_may_do_it(client, staff):
    organiser, *players = people(3)
    event = Event(players, organiser)
    sanctions.disqualify(event.entry(players[0]), staff, "Collusion")
    client.force_login(organiser)
    page = client.get(ENTRIES).text
    assert ("/withdraw/" in page, "/reinstate/" in page) == (True, False)
    organiser.groups.clear()
    organiser.user_permissions.add(Permission.objects.get(codename="view_tournament"))
    client.force_login(Player.objects.get(pk=organiser.pk))
    page = client.get(ENTRIES).text
    assert (players[1].name in page, "/withdraw/" in page) == (True, False)


def test_the_admins_summary_has_the_playoff(client, staff):
    event = Event([], staff, playoff_size=8)
    client.force_login(staff)
    page = client.get(f"/admin/tournaments/tournament/{event.id}/change/")
    assert "a playoff of the top 8" in page.text
