from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import GuestClaim, Player
from accounts.notices import notify
from accounts.tasks import clear_sessions
from tests.support.api import session_token
from tests.support.games import practice


def survives(player, days=2):
    Player.objects.update(date_joined=timezone.now() - timedelta(days=days))
    clear_sessions()
    return Player.objects.filter(pk=player.pk).exists()


def test_a_guest_who_never_played_goes_with_their_last_session(guest):
    session_token(guest)
    notify([guest], "challenge_declined")
    assert survives(guest)
    Session.objects.update(expire_date=timezone.now())
    assert not survives(guest)


@pytest.mark.parametrize(
    "leave_a_trace",
    [
        lambda guest, _alice: practice(guest, "self"),
        lambda guest, alice: GuestClaim.objects.create(account=alice, guest=guest),
        lambda guest, alice: Player.objects.filter(pk=guest.pk).update(merged_into=alice),
        lambda guest, _alice: Player.objects.create_user("Pet", kind="agent", owner=guest),
    ],
)
def test_a_guest_who_left_a_trace_stays(guest, alice, leave_a_trace):
    leave_a_trace(guest, alice)
    assert survives(guest)


def test_a_new_guest_and_anybody_else_stay(guest):
    assert survives(guest, days=0)
    assert survives(Player.objects.create_user("Idle", kind="agent"))
