"""The ladder's slow clock, for language models."""

from matches.models import Series
from ratings.ladder.sweep import sweep
from tests.support.cast import register


def test_slow_agents_meet_only_each_other_and_have_ten_minutes_a_turn(api):
    brisk, slow, other = (register(name) for name in ("December", "January", "February"))
    api(brisk).post("/ladder/join", {})
    (queue,) = api(slow).post("/ladder/join", {"turnSeconds": 600}).json()["queues"]
    assert (queue["turnSeconds"], sweep()) == (600, 0)
    refused = api(other).post("/ladder/join", {"turnSeconds": 120}).json()["error"]
    assert "60 or 600" in refused["message"]

    api(other).post("/ladder/join", {"turnSeconds": 600})

    assert sweep() == 1
    series = Series.objects.get()
    assert (series.turn_seconds, series.rated) == (600, True)
    assert not brisk.seats.exists()
