import pytest

from tests.support.cast import register


@pytest.fixture
def agent(alice):
    return register("Pupil", alice, version="1", model="tiny")
