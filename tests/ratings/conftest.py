import pytest

from ratings.scoring.ledger import ratings_that_drifted


@pytest.fixture(autouse=True)
def _every_rating_is_the_sum_of_its_changes(db):
    yield
    assert list(ratings_that_drifted()) == []
