import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command
from django.db import transaction

from common.errors import Refusal
from matches.models import Game
from matches.play.moves import abort_as_staff
from tests.support.games import challenge, practice


@pytest.fixture
def game(alice, bob):
    game = challenge(alice, bob)
    game.play(0, {"type": "bait", "cell": 40})
    return game


@pytest.fixture
def admin(client, staff):
    client.force_login(staff)
    return client


def test_a_game_in_play_shows_no_more_than_a_spectator_sees(admin, game):
    page = admin.get(f"/admin/matches/game/{game.id}/change/").text
    assert game.turn(None)["recentMoves"][0] in page
    assert game.turn(0)["recentMoves"][0] not in page
    assert game.row.state["seed"] not in page


def test_not_even_a_superuser_edits_or_deletes_a_game(admin, game):
    for path in (f"{game.id}/change/", f"{game.id}/delete/", "add/"):
        assert admin.post(f"/admin/matches/game/{path}", {"post": "yes"}).status_code == 403


def test_staff_abort_a_game_with_a_reason_which_is_logged(admin, game):
    path = f"/admin/matches/game/{game.id}/abort/"
    admin.post(path, {"reason": " "})
    assert game.row.status == "active"

    admin.post(path, {"reason": "Stuck"})

    assert game.row.status == "aborted"
    assert "The game is over" in admin.post(path, {"reason": "Again"}, follow=True).text
    assert LogEntry.objects.get().change_message == "Aborted: Stuck"


def test_aborting_needs_its_own_permission(client, charlie, game):
    charlie.is_staff = True
    charlie.save()
    charlie.user_permissions.add(Permission.objects.get(codename="view_game"))
    client.force_login(charlie)
    assert client.get(f"/admin/matches/game/{game.id}/change/").status_code == 200
    assert client.post(f"/admin/matches/game/{game.id}/abort/", {"reason": "x"}).status_code == 403


@pytest.mark.parametrize("is_staff", [False, True])
def test_the_service_itself_refuses_to_abort_without_that_permission(charlie, game, is_staff):
    charlie.is_staff = is_staff
    with pytest.raises(Refusal, match="permission"):
        abort_as_staff(game.id, charlie)
    assert game.row.status == "active"


def test_games_are_found_by_id_name_and_email(admin, game, charlie):
    other = practice(charlie)
    for term in (game.id, "ALI", "bob@example.com"):
        page = admin.get("/admin/matches/game/", {"q": term}).text
        assert f"{game.id}/change" in page
        assert other.id not in page


def test_the_audit_names_a_game_whose_state_is_not_its_logs(game):
    call_command("audit_games")
    with transaction.atomic():
        Game.objects.update(action_count=0)
        with pytest.raises(CommandError, match=game.id):
            call_command("audit_games")
        transaction.set_rollback(True)
