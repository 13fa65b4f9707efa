from django.contrib.auth.models import Permission
from pytest_django.asserts import assertContains

from accounts.admin.players import PlayerAdmin
from accounts.models import Player
from tests.support.events import people
from tests.support.pages import browsing_as


def rename(client, player, name, **more):
    body = {"username": name, "is_active": "on", **more}
    response = client.post(f"/admin/accounts/player/{player.pk}/change/", body)
    player.refresh_from_db()
    return response


def test_staff_find_and_rename_a_player_by_the_rules_for_names(client, staff, alice, bob):
    client.force_login(staff)
    for term in (alice.pk, "ali", "Alice@example.com"):
        assert client.get("/admin/accounts/player/", {"q": term}).context["cl"].result_count == 1

    assert "BOB2" in rename(client, alice, "BOB").text
    rename(client, alice, "Alicia")

    assert (alice.name, alice.name_key) == ("Alicia", "alicia")
    assert "from “Alice”" in client.get(f"/admin/accounts/player/{alice.pk}/history/").text
    assert client.post(f"/admin/accounts/player/{alice.pk}/delete/").status_code == 403


def test_only_a_superuser_hands_out_powers(client, alice):
    alice.is_staff = True
    alice.save()
    alice.user_permissions.add(Permission.objects.get(codename="change_player"))
    client.force_login(alice)
    assert rename(client, alice, "Alice", is_superuser="on").status_code == 302
    assert not alice.is_superuser


def test_a_long_list_is_counted_only_near_the_page_being_read(staff, monkeypatch):
    monkeypatch.setattr(PlayerAdmin, "list_per_page", 1)
    people(5)
    admin, players = browsing_as(staff), Player.objects.count()
    assertContains(admin.get("/admin/accounts/player/"), "3+ players")
    assertContains(admin.get("/admin/accounts/player/", {"p": players}), f"{players} players")


def test_a_search_that_fits_too_many_names_says_so_and_finds_the_whole_name(staff, monkeypatch):
    monkeypatch.setattr("accounts.search.MOST_PLAYERS_SEARCHED", 2)
    people(5)
    named = Player.objects.create_user("Player")
    page = browsing_as(staff).get("/admin/wallet/wallet/", {"q": "player"})
    assertContains(page, "only some were searched")
    assertContains(page, f"/admin/wallet/wallet/{named.pk}/change/")
