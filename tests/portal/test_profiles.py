from importlib import import_module
from urllib.parse import quote

import pytest
from django.apps import apps
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import Player
from matches.models import Game, Seat, Tally
from matches.play.moves import abort_as_player, resign
from portal.account.merge import merge_accounts
from portal.pages.players import record_of
from tests.support.cast import PASSWORD
from tests.support.games import challenge, do_due_work, practice
from tests.support.pages import browsing_as

pytestmark = pytest.mark.django_db


def record(player):
    line = next(line for line in record_of(player) if line["rules"].name == "ultimate")
    return line["won"], line["drawn"], line["lost"]


@pytest.mark.parametrize("name", ["Zoë", "美咲", "ليلى", "👩‍👩‍👧#️⃣"])
def test_a_name_in_any_script_has_a_profile_and_can_be_challenged(client, name):
    player = Player.objects.create_user(name, "private@example.com")
    page = client.get(f"/players/{quote(name.upper())}")
    assertContains(page, f"<bdi>{name}</bdi>")
    assertContains(page, f"/play?opponent={quote(name)}")
    assertNotContains(page, player.email)
    assertNotContains(browsing_as(player).get(f"/players/{quote(name)}"), "?opponent=")


def test_a_record_counts_neither_aborted_games_nor_games_against_oneself(alice, bob):
    for loser in (alice, bob, bob):
        resign(loser, challenge(alice, bob).id)
    abort_as_player(alice, challenge(alice, bob).id)
    resign(alice, practice(alice, "self").id)
    challenge(alice, bob)
    assert (record(alice), record(bob)) == ((2, 0, 1), (1, 0, 2))
    do_due_work()
    assert (record(alice), record(bob)) == ((2, 0, 1), (1, 0, 2))
    assert (alice.tallies.get().played, alice.seats.filter(unsettled=True).count()) == (3, 1)
    rows = browsing_as(bob).get("/players/Alice").context["games"].rows
    assert [row.outcome for row in rows[1:]] == ["finished", "aborted", "won", "won", "lost"]


def test_a_merged_record_is_both_records_less_their_meetings(alice, bob, charlie):
    for winner, loser in [(alice, bob), (alice, charlie), (charlie, bob)]:
        resign(loser, challenge(winner, loser).id)
    do_due_work()
    resign(charlie, challenge(bob, charlie).id)
    merge_accounts(bob, alice)
    assert (record(alice), record(bob)) == ((2, 0, 1), (0, 0, 0))
    do_due_work()
    assert (record(alice), record(charlie)) == ((2, 0, 1), (1, 0, 2))


def test_the_migration_counts_past_games_as_settling_does(alice, bob):
    for loser in (alice, bob, bob):
        resign(loser, challenge(alice, bob).id)
    resign(alice, practice(alice, "self").id)
    do_due_work()
    resign(alice, challenge(alice, bob).id)
    Tally.objects.all().delete()
    Seat.objects.update(unsettled=True)
    import_module("matches.migrations.0007_count_past_games").count_past_games(apps, None)
    assert (record(alice), record(bob)) == ((2, 0, 2), (2, 0, 2))
    assert alice.tallies.get().played == 3


def test_a_shared_first_place_is_a_draw_only_for_those_who_share_it(alice, bob, charlie):
    game = challenge(alice, bob, charlie)
    for player in game.players[:2]:
        resign(player, game.id)
    real = Game.objects.values("result", "winning_side").get()
    Game.objects.update(result={**real["result"], "ranks": [1, 3, 1]}, winning_side=None)
    records = [record(player) for player in game.players]
    Game.objects.update(**real)
    assert records == [(0, 1, 0), (0, 0, 1), (0, 1, 0)]


def test_a_guests_old_address_leads_to_who_they_became(alice, guest, client):
    browsing_as(guest).post("/accounts/login/", {"login": "Alice", "password": PASSWORD})
    assert client.get(f"/players/{guest.name}").url == "/players/Alice"


def test_an_unknown_or_closed_account_has_no_profile(alice, client):
    Player.objects.filter(pk=alice.pk).update(is_active=False)
    assert client.get("/players/Alice").status_code == 404
    assert client.get("/players/Nobody").status_code == 404
