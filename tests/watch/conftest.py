import pytest

from matches.play.moves import resign
from tests.support.games import CLASSIC, practice


@pytest.fixture
def finished(alice):
    """Ten moves and a resignation."""
    game = practice(alice, "self", options=CLASSIC)
    game.play_on(10)
    resign(alice, game.id)
    return game
