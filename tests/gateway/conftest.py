import pytest

from gateway.courier.claims import claim_due
from tests.support.cast import register
from tests.support.pushes import UNCALLED


@pytest.fixture
def agent(db):
    return register("December")


@pytest.fixture
def pushed(db):
    """An agent with a callback. Its ping is out of the way."""
    player = register("January", callbackUrl=UNCALLED)
    for claim in claim_due(10):
        claim.row.delete()
    return player
