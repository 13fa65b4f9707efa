import pytest
from django.contrib.auth.models import Group

from accounts.models import Player
from fairplay.models import Flag
from tests.support.pages import browsing_as
from tests.support.rated import beat


@pytest.fixture
def referee(db):
    """A browser of somebody in the ready-made group, and no more."""
    player = Player.objects.create_user("Referee", is_staff=True)
    player.groups.add(Group.objects.get(name="Fair play"))
    client = browsing_as(player)
    client.player = player
    return client


@pytest.fixture
def feeding(alice, bob):
    """Bob has thrown four matches to Alice."""
    for _match in range(4):
        beat(alice, bob)
    return Flag.objects.get(rule="feeding")
