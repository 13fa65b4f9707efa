"""The events' state machine, with a waiting list, check-in and rounds that run out of time."""

import os
from types import SimpleNamespace

import pytest
from django.utils import timezone

from tests.support.events import people
from tests.support.games import do_due_work
from tests.tournaments.machine import CAPACITY, FEE, PURSE
from tests.tournaments.model import Entrant
from tests.tournaments.test_simulation import MACHINES
from tests.wallet.doing import give
from tournaments.entering.check_in import call_the_roll, check_in
from tournaments.entering.entries import join
from tournaments.formats import FORMATS
from tournaments.models import Tournament, entry
from tournaments.prizes import awards
from tournaments.running import rounds
from tournaments.running.steps import advance


class Timed:
    """Goes before any format's machine."""

    sizes = [CAPACITY]

    def format_plan(self):
        return super().format_plan() | {"check_in": True, "minutes": 600}

    def plan(self, seed):
        super().plan(seed)
        call_the_roll(self.event.id, self.staff)
        self.waiting, self.present, self.row = [], set(), self.event.row
        # Or few runs would get beyond the door.
        for act in [self.wait] * 2 + [self.check_in] * 5:
            act()

    def weights(self):
        if not self.row.is_coming:
            return super().weights() | {self.run_out_of_time: 12, self.wait: 1}
        weights = {self.wait: 3, self.check_in: 8, self.leave: 2, self.withdraw: 1, self.join: 1}
        weights |= {self.disqualify: 1}
        may_start = len(self.present & self.model.still_in()) >= 3
        return weights | {self.step: 2, self.work: 2, self.start: 10 * may_start}

    def wait(self):
        player = self.dice.choice(self.outsiders())
        is_full = self.model.heads() + len(self.waiting) >= CAPACITY
        if self.row.is_coming and is_full and player:
            join(self.row.pk, player, pay=FEE, wait=True)
            self.model.entrants[player] = Entrant(status="left", paid=False)
            self.waiting.append(player)
            self.present.add(player)

    def outsiders(self):
        entrants = self.model.entrants
        gone = {p for p, each in entrants.items() if each.status == "left" and not each.barred}
        out = [
            p for p in self.players if p not in self.waiting and (p in gone or p not in entrants)
        ]
        return out or [None]

    def join(self):
        if not self.row.is_coming:
            super().join()
        elif player := self.dice.choice(self.outsiders()):
            has_room = self.model.heads() + len(self.waiting) < CAPACITY
            if self.attempt(has_room, join, self.row.pk, player, pay=FEE):
                self.model.entrants[player] = Entrant()
                self.present.add(player)

    def check_in(self):
        player = self.anyone()
        is_expected = self.model.entrants[player].is_in or player in self.waiting
        if self.attempt(is_expected, check_in, self.row.pk, player):
            self.present.add(player)

    def has_more_to_play(self, player):
        return player in self.waiting or super().has_more_to_play(player)

    def goes_out(self, player):
        self.waiting = [each for each in self.waiting if each != player]
        super().goes_out(player)

    def start(self):
        for player in self.model.still_in() - self.present:
            self.goes_out(player)
            self.seen.add("absent")
        while self.move_up():
            pass
        self.waiting = []
        self.next_round()
        self.work()

    def move_up(self):
        if not self.waiting or self.model.heads() >= CAPACITY:
            return False
        self.model.entrants[self.waiting.pop(0)] = Entrant()
        self.seen.add("promoted")
        return True

    def step(self):
        self.move_up()
        return super().step()

    def run_out_of_time(self):
        if self.row.system.is_continuous:
            return super().run_out_of_time()
        return self.run_out_of_the_rounds_time()

    def run_out_of_the_rounds_time(self):
        self.work()
        playing = self.in_play()
        if self.event.row.status == "paused" or not playing:
            return
        for pairing in playing:
            game, bout = self.event.game_of(pairing.a.player), self.model.bouts[pairing.pk]
            game.play(0)
            game.play(1)
            bout.result, bout.saw_play = "draw", True
        Tournament.objects.update(round_ends_at=timezone.now(), due_at=timezone.now())
        advance(self.event.id)
        do_due_work()
        self.judge_absences(bout.round)
        self.seen.add("time up")

    def agrees_with_the_model(self):
        super().agrees_with_the_model()
        assert [each.player for each in self.event.row.entries.waiting()] == self.waiting


@pytest.mark.parametrize("name", FORMATS)
def test_places_go_in_order_to_those_present_and_only_they_pay(staff, monkeypatch, name):
    monkeypatch.delitem(awards.holds, "flag")
    for module in (rounds, entry):
        monkeypatch.setattr(module, "secrets", SimpleNamespace())
    players, seen = people(CAPACITY + 3), set()
    for player in players:
        give(player, PURSE)
    machine = type("TimedMachine", (Timed, MACHINES[name]), {})
    for seed in range(int(os.environ.get("EVENTS_SIMULATED", 2))):
        print(f"Seed {seed}")
        machine(name, players, staff, seen).run(seed)
    out_of_time = "too late" if FORMATS[name].is_continuous else "time up"
    assert {"promoted", "absent", out_of_time} - seen == set()
