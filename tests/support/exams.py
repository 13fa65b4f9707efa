"""Exams through the real services. A game is decided by one side's resigning."""

from django.db import transaction

from exams.models import Exam
from exams.running.controls import start_exam
from matches.models import GameEnded, MatchEnded
from matches.play.table import Table
from matches.setup import listeners, series
from tests.support.games import Match


def settle():
    """What the workers do when a game has ended. No bot moves."""
    for game_id in GameEnded.objects.values_list("pk", flat=True):
        series.settle_game(game_id)
    for ending_id in MatchEnded.objects.order_by("pk").values_list("pk", flat=True):
        listeners.pass_on(ending_id)


@transaction.atomic
def decide(entry, won):
    table = Table.lock(entry.game_id)
    table.resign(table.seats[1 - entry.seat if won else entry.seat])
    table.save()


class Sitting:
    """A handle on one exam. It reads the database afresh every time."""

    def __init__(self, agent, game="laundry", length=12):
        self.id = start_exam(agent.pk, game, length, by=agent).pk
        self.path = f"/exams/{self.id}"

    @property
    def row(self):
        return Exam.objects.get(pk=self.id)

    @property
    def playing(self):
        return list(self.row.games.filter(result="playing"))

    @property
    def results(self):
        return list(self.row.games.values_list("result", flat=True))

    @property
    def matches(self):
        return [Match(entry.game_id) for entry in self.playing]

    def play(self, results):
        """`results` has a W or an L for each game, in order."""
        for result in results:
            decide(self.playing[0], result == "W")
            settle()
        return self
