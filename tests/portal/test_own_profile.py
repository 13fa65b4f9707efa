from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone
from pytest_django.asserts import assertContains

from accounts.models import FormerName, Player
from accounts.profiles import change_profile
from fairplay.renaming import rename
from fairplay.sanctions import undo
from portal.account.deletion import delete_account
from tests.support.api import refusal
from tests.support.cast import PASSWORD, register

COLOURS = ["#1f9e6b", "#f08bd0"]


def stored(player):
    return Player.objects.values_list("username", "colours").get(pk=player.pk)


def test_a_person_changes_their_name_and_colours_and_signs_in_by_the_new_name(alice, api, client):
    app = api(alice)
    changed = app.patch("/me", {"name": "Zoe\u0308", "colours": ["#1F9E6B", "#f08bd0"]}).json()
    assert (changed["name"], changed["colours"]) == ("Zoë", COLOURS)
    assert app.get("/me").json() == changed
    assert app.patch("/me", {"name": "Zoë"}).json() == changed, "A repeat is no second change."
    assert client.login(username="zoë", password=PASSWORD)


def test_a_name_is_kept_for_thirty_days(alice, api):
    api(alice).patch("/me", {"name": "ALICE"})
    refused = api(alice).patch("/me", {"name": "Third", "colours": COLOURS})
    assert refusal(refused) == (429, "name_too_new")
    assert "Days left: 30." in refused.json()["error"]["message"]
    assert stored(alice) == ("ALICE", alice.colours)

    FormerName.objects.update(until=F("until") - timedelta(days=30))
    assert api(alice).patch("/me", {"name": "Third"}).json()["name"] == "Third"


@pytest.mark.parametrize(
    ("body", "answer", "suggestion"),
    [
        ({"name": "bob"}, (409, "name_taken"), "bob2"),
        ({"name": "<b>A b</b>"}, (400, "malformed"), "bAbb"),
        ({"name": None}, (400, "malformed"), None),
        ({"colours": ["#1f9e6b"]}, (400, "malformed"), None),
        ({"colours": ["#1f9e6b", "url(#x)"]}, (400, "malformed"), None),
        ({"email": "new@example.com"}, (400, "malformed"), None),
    ],
)
def test_a_refused_change_changes_nothing(alice, bob, api, body, answer, suggestion):
    refused = api(alice).patch("/me", {"name": "Fine", "colours": COLOURS, **body})
    assert refusal(refused) == answer
    assert refused.json()["error"].get("suggestion") == suggestion
    assert stored(alice) == ("Alice", alice.colours)
    assert not FormerName.objects.exists()


def test_a_guest_an_agent_and_a_suspended_person_change_only_their_colours(alice, guest, api):
    Player.objects.filter(pk=alice.pk).update(suspended_until=timezone.now() + timedelta(days=1))
    codes = {guest: "account_required", register("Robot"): "people_only", alice: "suspended"}
    for player, code in codes.items():
        assert refusal(api(player).patch("/me", {"name": "Other"})) == (403, code)
        assert api(player).patch("/me", {"colours": COLOURS}).json()["colours"] == COLOURS


def test_a_name_that_staff_gave_is_kept_too_unless_they_undo_it(alice, staff, api):
    sanction = rename(alice, "Polite", staff, "It was rude.")
    assert refusal(api(alice).patch("/me", {"name": "Alice"})) == (429, "name_too_new")
    undo(sanction, staff, "It wasn't.")
    assert api(alice).patch("/me", {"name": "Chosen"}).status_code == 200


def test_staff_see_a_former_name_until_the_account_is_deleted(alice, staff, client):
    change_profile(alice, name="Second")
    client.force_login(staff)
    assertContains(client.get(f"/admin/accounts/player/{alice.pk}/change/"), "Alice (20")
    delete_account(alice)
    assert not FormerName.objects.exists()


def test_the_page_saves_and_refuses_by_the_same_rules(alice, bob, client):
    client.force_login(alice)
    form = {"name": "Bob", "main": COLOURS[0], "accent": COLOURS[1]}
    assertContains(client.post("/account/profile", form), "That name is taken.")
    assert client.post("/account/profile", form | {"name": "Ally"}).url == "/account"
    assert stored(alice) == ("Ally", COLOURS)


def test_a_page_left_open_does_not_bring_back_an_old_name(alice, client):
    client.force_login(alice)
    shown = client.get("/account/profile").context["form"].shown_values().split('value="')[1]
    change_profile(alice, name="FromTheApp")
    FormerName.objects.all().delete()
    form = {"name": "Alice", "main": COLOURS[0], "accent": COLOURS[1]}
    client.post("/account/profile", form | {"_shown": shown.split('"')[0]})
    assert stored(alice)[0] == "FromTheApp"


def test_signing_out_ends_that_token_alone(alice, guest, api):
    for player in (alice, guest):
        leaving, staying = api(player), api(player)
        assert leaving.delete("/me/session").status_code == 204
        assert refusal(leaving.get("/me")) == (401, "unauthenticated")
        assert staying.get("/me").status_code == 200
