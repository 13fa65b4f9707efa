from functools import partial

import pytest

from common.errors import Refusal
from exams.models import Exam
from exams.running.advancing import advance
from exams.running.controls import start_exam, stop_exam
from matches.models import Game
from tests.support.exams import Sitting, decide
from tests.support.races import race

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def test_of_two_requests_at_once_one_starts_an_exam(agent):
    outcomes = race(*[partial(start_exam, agent.pk, "laundry", by=agent)] * 2)
    assert [each.code for each in outcomes if isinstance(each, Refusal)] == ["exam_running"]
    assert (Exam.objects.count(), Game.objects.count()) == (1, 4)


def test_games_that_end_at_once_count_once_each_and_so_does_a_stop(agent):
    sitting = Sitting(agent)
    for entry in sitting.playing[:2]:
        decide(entry, won=True)
    race(*[partial(advance, sitting.id)] * 2)
    assert (sitting.row.played, sitting.row.score.games, len(sitting.playing)) == (2, 2, 4)

    decide(sitting.playing[0], won=True)
    race(partial(advance, sitting.id), partial(stop_exam, sitting.id, agent))
    assert sitting.row.status == "stopped"
    assert sitting.row.played == sitting.row.score.games == Game.objects.count()
    assert not Game.objects.filter(status="active").exists()
