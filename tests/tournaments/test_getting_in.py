from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.guests import NEW_GUESTS
from accounts.models import Player
from common.web import rate_limits
from gateway.agents import claim_agent, claim_url
from tests.support.api import Api, refusal
from tests.support.cast import PASSWORD
from tests.support.events import Event
from tests.support.games import practice
from tests.support.hosting import SCHOOL, Hosted
from tournaments.entering import newcomers
from tournaments.models import Entry, Tournament

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("rate_limits")]


@pytest.fixture
def event(alice):
    return Hosted(alice)


def names_in(event):
    return sorted(row["name"] for row in event.read()["standings"])


def registering(name, code=None, caller=None):
    body = {"name": name, "entryCode": code}
    return (caller or Api()).post("/agents/register", body, REMOTE_ADDR=SCHOOL)


def use_up_the_addresses_guests():
    for _ in range(NEW_GUESTS.burst):
        rate_limits.count(f"guests:{SCHOOL}", NEW_GUESTS)


def test_thirty_get_in_from_one_spent_address_and_play(event):
    use_up_the_addresses_guests()
    pupils = {each.pk: each for each in (event.guest(f"Pupil{n}") for n in range(30))}
    for pairing in event.next_round().pairings():
        game = event.game_of(pairing.a.player)
        for seat in (0, 1):
            client, path = pupils[game.players[seat].pk].api, f"/games/{game.id}"
            turn = game.turn(seat)
            move = {**turn["validMoves"][0], "nonce": turn["nonce"]}
            assert client.post(f"{path}/move", move, REMOTE_ADDR=SCHOOL).status_code == 200
    assert len(event.pairings()) == 15


def test_past_the_capacity_the_address_counts_again(event):
    Tournament.objects.update(capacity=2)
    use_up_the_addresses_guests()
    for name in ("Ann", "Ben"):
        event.guest(name).api.post("/tournaments/leave", {"tournament": event.id})
    assert refusal(event.knock("Cat")) == (429, "rate_limited")


def test_a_host_admits_so_many_a_day_in_all_their_events(alice, bob, event, monkeypatch):
    monkeypatch.setattr(newcomers, "MOST_A_DAY", 2)
    other = Hosted(alice)
    event.guest("Ann"), registering("Robot", event.code)
    event.act("cancel")
    assert refusal(other.knock("Cat")) == (429, "too_many_newcomers")
    assert other.knock(None, Api(bob)).status_code == 200
    Player.objects.update(date_joined=timezone.now() - timedelta(hours=25))
    other.guest("Cat")


def test_a_nickname_is_unique_only_within_the_event(alice, bob, event):
    event.guest("Sam"), event.guest(bob.name), Hosted(alice).guest("Sam")
    players = Player.objects.count()
    taken = event.knock("SAM")
    assert refusal(taken) == (409, "name_taken")
    assert taken.json()["error"]["suggestion"] == "SAM2"
    assert refusal(event.knock(alice.name)) == (409, "name_taken")
    assert refusal(event.knock("<b>Sam")) == (400, "malformed")
    assert refusal(event.knock("")) == (400, "nickname_required")
    assert Player.objects.count() == players
    event.knock(None, Api(bob))
    assert names_in(event) == ["Bob", "Bob2", "Sam"]


def test_a_code_may_be_typed_loosely_and_twice(event):
    ann = event.guest("Ann")
    loosely = f" {event.code[:3]} - {event.code[3:]}".lower()
    assert event.knock("Ann", ann.api, loosely).json()["entrants"] == 1


def test_a_new_guests_token_enters_as_that_guest(event):
    made = Api().post("/guests").json()
    joined = event.knock("Ann", Api(token=made["sessionToken"])).json()
    assert (joined["player"]["playerId"], joined["player"]["name"]) == (made["playerId"], "Ann")


def test_a_guests_earlier_games_keep_their_name_and_follow_them_to_an_account(event):
    phone = Client()
    earlier = Player.objects.create_user("Guest123456", kind=Player.Kind.GUEST)
    practice(earlier, "self")
    phone.cookies["sessionid"] = Api(earlier).client.defaults["HTTP_X_SESSION_TOKEN"]
    phone.post("/join", {"code": event.code, "nickname": "Ann"})
    earlier.refresh_from_db()
    assert (earlier.name, names_in(event)) == ("Guest123456", ["Ann"])
    account = Player.objects.create_user("Annabel", "ann@example.com", PASSWORD)
    phone.post("/accounts/login/", {"login": "Annabel", "password": PASSWORD})
    assert account.seats.exists()
    assert names_in(event) == ["Annabel"]


def test_a_guest_plays_only_in_that_event(alice, bob, event):
    ann = event.guest("Ann")
    assert refusal(ann.api.post("/sandbox/create")) == (403, "event_only")
    assert refusal(ann.api.post("/ladder/join")) == (403, "event_only")
    assert refusal(Hosted(alice).knock("Ann", ann.api)) == (403, "event_only")


def test_next_weeks_code_makes_a_new_guest(alice, event):
    ann = event.guest("Ann")
    event.act("cancel")
    later = Hosted(alice)
    assert later.knock("Otter", ann.api).json()["joined"]
    assert ann.api.get(f"/tournaments/{later.id}").json()["joined"]
    assert (names_in(event), names_in(later)) == (["Ann"], ["Otter"])


def test_agents_register_by_the_code_and_play_only_there_until_claimed(bob, event):
    assert registering("First").status_code == 201
    made = [registering(f"Model{number}", event.code).json() for number in range(3)]
    assert names_in(event) == ["Model0", "Model1", "Model2"]
    assert refusal(registering("Another")) == (429, "rate_limited")
    assert refusal(registering("Another", "WRONG")) == (403, "wrong_entry_code")
    agent, elsewhere = Api(key=made[0]["apiKey"]), {"tournament": Event().id}
    assert refusal(agent.post("/tournaments/join", elsewhere)) == (403, "event_only")
    row = Player.objects.get(pk=made[0]["agentId"]).agent
    claim_agent(bob, row.pk, claim_url(row).rpartition("/")[2])
    assert agent.post("/tournaments/join", elsewhere).status_code == 200


def test_a_refused_entry_registers_no_agent(alice):
    reply = registering("Model", Hosted(alice, audience="people").code)
    assert refusal(reply) == (403, "not_eligible")
    assert not Player.objects.named("Model").exists()


def test_an_owners_agents_count_against_the_owner(bob):
    assert [registering(f"Model{n}", caller=Api(bob)).status_code for n in range(3)] == [201] * 3
    assert bob.agents.count() == 3
    assert registering("Strangers", caller=Api(key="glk_stale")).status_code == 201


def test_wrong_codes_stop_guessing_but_not_the_room(bob, event):
    event.guest("Ann")
    anothers = Hosted(bob)
    statuses = [event.knock("Prank", code=f"GUESS{number}").status_code for number in range(62)]
    assert statuses == [403] * 60 + [429] * 2
    assert event.knock("Prank", code=anothers.code).status_code == 429
    assert event.knock("Ben").status_code == 200


def test_staffs_codes_work_as_they_did_and_take_guests_only_for_fun(alice, event):
    rated, friendly = Event(entry_code="Año-1"), Event(entry_code="class 8", rated=False)
    assert event.knock(None, Api(alice), " AÑO-1 ").json()["id"] == rated.id
    assert refusal(event.knock("Ann", code="Año-1")) == (403, "account_required")
    assert event.knock("Ann", code="Class 8").json()["id"] == friendly.id


def test_a_changed_code_shuts_the_door(event):
    event.guest("Ann")
    code = event.act("code").json()["entryCode"]
    assert refusal(event.knock("Ben")) == (403, "wrong_entry_code")
    assert event.knock("Ben", code=code).json()["entrants"] == 2


def test_a_pupil_is_let_back_once_and_the_old_device_is_signed_out(event):
    ann = event.guest("Ann")
    code = event.act(f"entrants/{ann.pk}/let-back").json()["code"]
    assert "Carry on as" in Client().get(f"/join/{code}").text
    assert ann.api.get("/me/inbox").status_code == 200
    back = event.knock(None, code=code).json()
    assert back["player"]["playerId"] == ann.pk
    assert Api(token=back["sessionToken"]).get("/me/inbox").status_code == 200
    assert ann.api.get("/me/inbox").status_code == 401
    assert refusal(event.knock(None, code=code)) == (403, "wrong_entry_code")


def test_a_code_to_come_back_by_expires_and_is_never_an_accounts(bob, event):
    code = event.act(f"entrants/{event.guest('Ann').pk}/let-back").json()["code"]
    Entry.objects.update(return_code_expires_at=timezone.now())
    assert refusal(event.knock(None, code=code)) == (403, "wrong_entry_code")
    event.knock(None, Api(bob))
    assert refusal(event.act(f"entrants/{bob.pk}/let-back")) == (409, "already_in")
    assert refusal(event.act(f"entrants/{bob.pk}/rename", {"nickname": "X"}))[1] == "not_a_guest"


def test_a_removed_pupil_stays_out_until_let_back(event):
    ann, *_others = (event.guest(name) for name in ("Ann", "Ben", "Cat", "Dan"))
    event.next_round().act(f"entrants/{ann.pk}/remove")
    assert refusal(event.knock("Ann", ann.api)) == (403, "removed")
    assert event.act(f"entrants/{ann.pk}/let-back").json()["status"] == "active"


def test_a_host_renames_a_guest(event):
    rude, _ben = event.guest("Rude"), event.guest("Ben")
    path = f"entrants/{rude.pk}/rename"
    assert refusal(event.act(path, {"nickname": "ben"})) == (409, "name_taken")
    event.act(path, {"nickname": "Otter"})
    assert names_in(event) == ["Ben", "Otter"]


@pytest.mark.parametrize(
    ("code", "nickname", "words"),
    [("WRONG", "Cat", "No open event"), (None, "ann", "is called"), (None, "A B", "“AB”")],
)
def test_the_page_says_what_is_wrong_and_keeps_what_was_typed(event, code, nickname, words):
    event.guest("Ann")
    page = Client().post("/join", {"code": code or event.code, "nickname": nickname}).text
    assert words in page
    assert f'value="{code or event.code}"' in page
    assert f'value="{nickname}"' in page
