from datetime import UTC, datetime, timedelta

import pytest

from matches.play.time_control import Clock


def at(seconds):
    return datetime(2020, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)


RUNNING = Clock(60, at(60), [0])


def test_a_turns_actions_share_its_time_and_a_new_turn_starts_afresh():
    assert RUNNING.passed_to([0], at(10), is_new_turn=False).deadline == at(60)
    assert RUNNING.passed_to([1], at(10), is_new_turn=True) == Clock(60, at(70), [1])
    assert RUNNING.passed_to([], at(10), is_new_turn=True).deadline is None


def test_only_running_seats_run_out():
    assert [list(RUNNING.out_of_time(at(when))) for when in (59, 60)] == [[], [0]]


@pytest.mark.parametrize(
    ("since", "gap", "now", "deadline"),
    [
        (20, 100, 120, 160),  # It had 40 seconds left when the outage began.
        (-50, 60, 10, 70),  # It began inside the outage, and gets no more than a whole turn.
        (20, -1000, -980, -940),  # The host's clock went back.
        (1000, -1000, 0, 60),  # It began after that jump.
    ],
)
def test_a_skip_leaves_a_seat_the_time_that_it_had(since, gap, now, deadline):
    assert RUNNING.after_skip(at(since), timedelta(seconds=gap), at(now)).deadline == at(deadline)
