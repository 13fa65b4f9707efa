from datetime import timedelta
from random import Random

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from common.errors import Refusal
from fairplay.models import Flag
from portal.account.deletion import delete_account
from portal.account.merge import merge_accounts
from tests.support.api import Api, refusal
from tests.support.cast import register
from tests.support.events import do_event_work
from tests.support.hosting import PLAN, Hosted
from tournaments.hosting.fit import GAMES, best_fit
from tournaments.models import Tournament
from tournaments.planning.plans import change_plan
from tournaments.rules.strengths import strengths

pytestmark = pytest.mark.django_db

FORM = {"name": "Year 8", "game": "ultimate", "minutes": 90, "entrants": 24, "best_of": 1}
FORM |= {"audience": "both", "visibility": "private", "time_zone": "UTC"}


def browser_of(player):
    client = Client()
    client.force_login(player)
    return client


def started(host, count=4, **plan):
    event = Hosted(host, **plan)
    pupils = [event.guest(f"Pupil{number}") for number in range(count)]
    assert event.act("start").status_code == 200
    do_event_work()
    return event, pupils


def suspend(player):
    Player.objects.filter(pk=player.pk).update(suspended_until=timezone.now() + timedelta(days=1))


def test_an_accounts_event_is_free_and_unrated_and_waits_for_it(alice):
    event = Hosted(alice)
    event.guest("Ann")
    assert refusal(event.act("start")) == (409, "too_few_entrants")
    event.guest("Ben")
    do_event_work()
    read = event.read()
    assert [read[key] for key in ("status", "rated", "fee", "capacity")] == ["open", False, 0, 256]
    assert (read["schedule"]["waitsForHost"], read["schedule"]["nextRoundAt"]) == (True, None)
    assert read["entryCode"] == event.code
    assert Api().get(f"/tournaments/{event.id}").json()["entryCode"] is None
    assert Api().get("/tournaments/current").status_code == 404


@pytest.mark.parametrize("kind", ["swiss", "round_robin", "knockout"])
def test_guests_play_to_a_champion_and_start_ends_each_break(alice, kind):
    event, pupils = started(alice, format=kind)
    assert refusal(event.act("start")) == (409, "round_in_play")
    while not event.finish_round(pupils).row.is_over:
        assert event.act("start").status_code == 200
        do_event_work()
    assert event.read()["champion"]["name"] == "Pupil0"


@pytest.mark.parametrize(
    "fault",
    [
        {"format": "arena"},
        {"format": "ladder"},
        {"name": " "},
        {"fee": 5},
        {"audience": "bots"},
        {"startsAt": "2001-01-01T00:00:00Z"},
        {"startsAt": "9999-12-31T23:59:59-12:00"},
    ],
)
def test_a_bad_plan_makes_nothing(alice, fault):
    assert refusal(Api(alice).post("/tournaments", PLAN | fault))[0] == 400
    assert not Tournament.objects.exists()


@pytest.mark.parametrize(
    "change", [{"fee": 1}, {"prizes": [5]}, {"rated": True}, {"capacity": 257}]
)
def test_stakes_stay_with_staff(alice, change):
    with pytest.raises(Refusal, match="free and unrated"):
        change_plan(Hosted(alice).id, alice, change)


def test_a_host_has_five_open_at_once(alice):
    events = [Hosted(alice) for _ in range(5)]
    assert refusal(Api(alice).post("/tournaments", PLAN)) == (409, "too_many_tournaments")
    events[0].act("cancel")
    Hosted(alice)


def test_an_event_that_is_never_started_is_called_off(alice):
    event, long_ago = Hosted(alice), timezone.now() - timedelta(days=31)
    Tournament.objects.update(created_at=long_ago)
    do_event_work()
    assert (event.row.status, "did not start" in event.row.note) == ("cancelled", True)


def test_finishing_lets_the_round_end_and_starts_no_other(alice):
    event, pupils = started(alice)
    assert event.act("finish").status_code == 200
    assert refusal(event.knock("Late")) == (409, "entry_closed")
    event.finish_round(pupils)
    assert (event.row.status, event.row.rounds_paired) == ("finished", 1)
    assert pupils[0] in event.places()


def test_finishing_in_a_paused_break_ends_it_at_once(alice):
    event, pupils = started(alice)
    event.finish_round(pupils).act("pause")
    assert event.act("finish").json()["status"] == "finished"


def test_finishing_an_arena_ends_it_now(alice):
    event, pupils = started(alice, 2, format="arena", minutes=30)
    pupils[1].api.post(f"/games/{event.game_of(pupils[1]).id}/resign")
    do_event_work()
    event.act("finish")
    do_event_work()
    assert event.read()["champion"]["name"] == "Pupil0"


def test_a_host_corrects_a_result(alice):
    event, pupils = started(alice, 2)
    match = event.finish_round(pupils).read()["rounds"][0][0]
    body = {"result": match["result"][::-1], "reason": "The network was down"}
    assert event.act(f"matches/{match['matchId']}/correct", body).status_code == 200
    assert event.read()["champion"]["name"] == "Pupil1"
    assert Hosted(alice).act(f"matches/{match['matchId']}/correct", body).status_code == 404


def test_deleting_the_account_calls_its_events_off(alice):
    event, _pupils = started(alice)
    delete_account(alice)
    assert (event.row.status, event.row.note) == ("cancelled", "Its host has closed their account.")


def test_a_merge_hands_the_event_over(alice, bob):
    event = Hosted(alice)
    merge_accounts(alice, bob)
    assert Api(bob).post(f"/tournaments/{event.id}/pause").json()["status"] == "paused"


def test_a_suspended_host_makes_admits_and_starts_nothing_but_may_cancel(alice):
    event = Hosted(alice)
    event.guest("Ann"), event.guest("Ben")
    suspend(alice)
    assert refusal(Api(alice).post("/tournaments", PLAN)) == (403, "suspended")
    assert refusal(event.knock("Cat")) == (409, "entry_closed")
    assert refusal(event.act("start")) == (403, "suspended")
    assert event.act("cancel").json()["status"] == "cancelled"


def test_a_hosts_own_agents_are_rated_and_raise_no_flag(alice):
    event = Hosted(alice, format="round_robin", bestOf=3)
    agents = [register(f"Model{number}", alice) for number in range(3)]
    ticked = {"act": "agents", "agent": [each.pk for each in agents]}
    browser_of(alice).post(f"/tournaments/{event.id}/host", ticked)
    event.next_round().finish(agents)
    ratings = [row["rating"] for row in event.read()["standings"]]
    assert ratings[0]["rating"] > ratings[1]["rating"] == 1500 > ratings[2]["rating"]
    assert all(each["low"] < each["rating"] < each["high"] for each in ratings)
    assert [each["games"] for each in ratings] == [4, 4, 4]
    assert not Flag.objects.exists()
    assert f"{ratings[0]['low']}–" in Client().get(f"/tournaments/{event.id}").text


def test_another_owners_agents_are_still_flagged(alice, bob):
    event, agents = Hosted(alice), [register(f"Model{number}", bob) for number in range(2)]
    for agent in agents:
        event.knock(None, Api(agent))
    event.next_round().finish(agents)
    assert Flag.objects.get().rule == Flag.Rule.SAME_OWNER


@pytest.mark.parametrize("games", [1, 5, 40])
def test_the_intervals_hold_the_true_ratings(games):
    chance, true, held = Random(games), [1200, 1400, 1500, 1600, 1800], []
    pairs = [(a, b) for a in range(5) for b in range(a)] * games
    for _event in range(100):
        found = strengths(
            (a, b, chance.random() < 1 / (1 + 10 ** ((true[b] - true[a]) / 400))) for a, b in pairs
        )
        held += [each.low <= true[key] <= each.high for key, each in found.items()]
    assert sum(held) / len(held) > 0.93


@pytest.mark.parametrize(
    ("entrants", "minutes", "kind"), [(24, 90, "swiss"), (5, 90, "round_robin"), (24, 20, "arena")]
)
def test_the_suggestion_suits_the_room(entrants, minutes, kind):
    assert best_fit("ultimate", entrants, minutes).system.name == kind
    for game in GAMES:
        assert best_fit(game, entrants, minutes).minutes_needed <= minutes


def test_the_form_makes_what_it_suggested(alice):
    client = browser_of(alice)
    said = client.get("/tournaments/new", FORM, headers={"X-Suggestion": "1"}).text
    reply, event = client.post("/tournaments/new", FORM, follow=True), Tournament.objects.get()
    assert "6 games each" in said
    assert f"{event.turn_seconds} seconds a turn" in said
    assert (event.format, event.minutes, event.is_private) == ("swiss", 90, True)
    assert event.entry_code in reply.text


def test_an_impossible_plan_says_why_and_keeps_what_was_typed(alice):
    reply = browser_of(alice).post("/tournaments/new", FORM | {"format": "round_robin"})
    assert reply.status_code == 400
    assert "for 24 takes about" in reply.text
    assert 'value="Year 8"' in reply.text
    assert not Tournament.objects.exists()


def test_a_host_can_choose_classic(alice):
    event = Hosted(alice, game="classic")
    pupil, _other = event.guest("Ann"), event.guest("Ben")
    assert event.next_round().game_of(pupil).turn(0)["board"]["variant"] == "classic"
    for path in ("", "/host"):
        assert "Classic" in browser_of(alice).get(f"/tournaments/{event.id}{path}").text


def test_a_classic_event_links_to_its_own_rules_and_is_listed_by_that_name(alice, client):
    classic, _usual = Hosted(alice, game="classic"), Hosted(alice)
    assert '"/rules/ultimate#classic"' in client.get(f"/tournaments/{classic.id}").text
    assert 'id="classic"' in client.get("/rules/ultimate").text
    listed = classic.host.get("/tournaments?game=classic").json()["tournaments"]
    assert [each["id"] for each in listed] == [classic.id]
    assert len(classic.host.get("/tournaments?game=ultimate").json()["tournaments"]) == 2


def test_a_pupil_reads_of_an_event_and_its_host(alice):
    event = Hosted(alice)
    ann, ben = event.guest("Ann"), event.guest("Ben")
    event.act(f"entrants/{ben.pk}/remove")
    event.act("pause")
    assert "The host has paused it." in ann.api.get("/me/inbox").text
    assert "Withdrawn by the host." in ben.api.get("/me/inbox").text
    page = browser_of(alice).get(f"/tournaments/{event.id}").text
    assert "The host has paused this event." in page
    assert "rganiser" not in page
