"""Events of every format put through random acts, by the real services, against a model.

EVENTS_SIMULATED=500 runs it at depth.
"""

import os
from collections import Counter
from itertools import combinations
from types import SimpleNamespace

import pytest

from matches.models import Game
from matches.play.moves import resign
from tests.support.events import do_event_work, people, players_in
from tests.support.games import do_due_work
from tests.tournaments.machine import CAPACITY, PURSE, Events
from tests.wallet.doing import give
from tournaments.entering.pauses import pause_entry
from tournaments.formats import FORMATS
from tournaments.models import entry
from tournaments.prizes import awards
from tournaments.running import rounds

ACTS = {"leave", "disqualify", "reinstate", "correct_result", "no-show", "finished"}


class Swiss(Events):
    runs, must_see = 5, {"join", "withdraw", "resume", "cancel", "stopped", "playoff"}

    def format_plan(self):
        return {
            "rounds_wanted": self.dice.choice([1, 1, 2, 3]),
            "playoff_size": self.dice.choice([0, 4, 4, 8]),
        }

    def takes_late_entries(self):
        return self.row.phase == "swiss" and 2 * self.row.rounds_paired < self.row.table_rounds

    def tiebreak(self, player, row):
        # These figures are tested against FIDE's, so here they are taken as given.
        return row.strength_of_schedule, row.head_to_head or 0, row.opponents_buchholz


class RoundRobin(Events):
    runs, must_see, sizes = 5, {"running", "pause"}, [2, 3, 3, 4]

    def has_rounds_left(self, player):
        is_in_the_field = not self.model.bouts or self.model.bouts_of(player)
        return super().has_rounds_left(player) and bool(is_in_the_field)

    def bye_is_won(self, bout):
        return False

    def latest_bout(self, player):
        return [bout for bout in self.model.bouts_of(player) if not self.is_unplayed(bout)][-1]

    def is_unplayed(self, bout):
        return not bout.has_started and not bout.was_played

    def check_round(self, pairings):
        field = {p for bout in self.model.in_round(1) for p in bout.sides} or self.model.still_in()
        assert Counter(p for each in pairings for p in players_in(each)) == Counter(field)
        met = [frozenset(bout.sides) for bout in self.model.bouts.values()]
        assert {frozenset(players_in(each)) for each in pairings}.isdisjoint(met)

    def tiebreak(self, player, row):
        shares = {3: 1, 1: 0.5, 0: 0}
        sonneborn_berger = sum(
            shares[bout.points_of(player)] * self.model.points(opponent)
            for bout in self.model.bouts_of(player)
            for opponent in set(bout.sides) - {player}
        )
        return sonneborn_berger, row.head_to_head or 0


class Knockout(Events):
    runs, must_see, sizes = 4, {"for third", "idle"}, [4, 4, 5, 6]

    def weights(self):
        """Most fields would be too thinned for a match for third."""
        is_early = self.row.rounds_paired < 2
        return super().weights() | ({self.play_round: 30, self.next_round: 30} if is_early else {})

    def qualifiers(self):
        """None of them has a rating, so the lot seeds them."""
        still_in = sorted(self.model.still_in(), key=lambda player: self.event.entry(player).lot)
        return still_in if len(still_in) > 1 else []

    def depth(self):
        return len(self.model.in_round(1)).bit_length()

    def beaten_semi_finalists(self):
        semis = self.model.in_round(self.depth() - 1)
        return {p for bout in semis for p in bout.sides if bout.winner not in (None, p)}

    def check_round(self, pairings):
        if self.model.bouts and pairings[0].round.number == self.depth():
            due = self.beaten_semi_finalists() & self.model.still_in()
            for_third = [set(players_in(each)) for each in pairings if each.board == 2]
            assert for_third == ([due] if len(due) == 2 else [])
            self.seen.update(["for third"] * len(for_third))
            pairings = [each for each in pairings if each.board == 1]
        if pairings:
            super().check_round(pairings)

    def bout_of(self, pairing):
        bout = super().bout_of(pairing)
        is_last = self.event.row.rounds_paired == (self.event.pairings(1)[-1].board).bit_length()
        bout.worth = 0.5 if is_last and pairing.board == 2 else 1
        return bout

    def has_more_to_play(self, player):
        if self.row.is_over or not self.model.entrants[player].is_in:
            return False
        is_before_final = self.row.rounds_paired == self.depth() - 1
        has_four = sum(len(bout.sides) for bout in self.model.in_round(1)) >= 4
        plays_for_third = is_before_final and has_four and player in self.beaten_semi_finalists()
        return not self.model.bouts or plays_for_third or super().has_more_to_play(player)

    def points(self, player):
        return sum(bout.points_of(player) for bout in self.model.bouts_of(player))


class Arena(Events):
    runs, must_see, sizes = 4, {"join", "running", "pause_entry", "too late"}, [2, 3, 4, 5]

    def format_plan(self):
        return {"minutes": 60}

    def weights(self):
        return super().weights() | {self.take_a_break: 3, self.run_out_of_time: 2, self.play: 8}

    def take_a_break(self):
        entrant = self.model.entrants[player := self.anyone()]
        if self.attempt(entrant.is_in and not self.row.is_over, pause_entry, self.row.pk, player):
            entrant.paused = True

    def run_out_of_time(self):
        if self.row.ends_at and not self.row.time_is_up and len(self.model.bouts) > 3:
            playing = self.in_play()
            self.event.run_out_of_time()
            for pairing in playing[:1]:
                resign(pairing.a.player, self.event.game_of(pairing.a.player).id)
                do_due_work()
                self.seen.add("too late")

    def takes_late_entries(self):
        return self.row.is_running and not self.row.time_is_up

    def has_rounds_left(self, player):
        return self.takes_late_entries()

    def has_more_to_play(self, player):
        is_open = self.row.is_coming or self.takes_late_entries()
        return self.model.entrants[player].is_in and is_open

    def judge_absences(self, number):
        """The absent are paused at once, and no correction changes that."""
        for bout in self.model.bouts.values():
            while bout.absent:
                self.model.entrants[bout.absent.pop()].paused = True

    def forfeits(self, player):
        if not self.row.time_is_up:
            super().forfeits(player)

    def in_play(self):
        return [] if self.row.time_is_up else super().in_play()

    def willing(self):
        return {p for p in self.model.still_in() if not self.model.entrants[p].paused}

    def free(self):
        unfinished = (bout for bout in self.model.bouts.values() if not bout.result)
        return self.willing() - {player for bout in unfinished for player in bout.sides}

    def have_just_met(self, pair):
        return any(set(b.sides) == set(pair) for p in pair for b in self.model.bouts_of(p)[-1:])

    def check_round(self, pairings):
        paired = [player for each in pairings for player in players_in(each)]
        assert len(paired) == len(set(paired)) == 2 * len(pairings)
        assert set(paired) <= self.free()
        if len(self.willing()) > 2:
            assert not any(self.have_just_met(players_in(each)) for each in pairings)

    def step(self):
        more = super().step()
        if self.event.row.time_is_up:  # A board that never started is dropped.
            kept = {each.pk for each in self.event.pairings()}
            self.model.bouts = {k: b for k, b in self.model.bouts.items() if b.result or k in kept}
        return more

    def work(self):
        """With no work left, no two who could play each other are waiting."""
        super().work()
        if self.event.row.status == "running":
            waiting = list(combinations(self.free(), 2))
            assert all(map(self.have_just_met, waiting))
            assert not waiting or len(self.willing()) > 2

    def check_money(self):
        """Prizes wait for the games that were in play at the end."""
        row = self.event.row
        going = Game.objects.filter(status="active") if row.status == "finished" else ()
        for game in going:
            resign(game.seats.first().player, game.pk)
        if going:
            assert not row.awards.filter(status="paid").exists()
            do_event_work()
        super().check_money()

    def tiebreak(self, player, row):
        return sum(bout.points_of(player) == 3 for bout in self.model.bouts_of(player))


MACHINES = {"swiss": Swiss, "round_robin": RoundRobin, "knockout": Knockout, "arena": Arena}


@pytest.mark.parametrize("name", FORMATS)
def test_nobody_who_is_out_goes_on_or_is_paid_and_the_pot_adds_up(staff, monkeypatch, name):
    monkeypatch.delitem(awards.holds, "flag")  # Resigning at once raises flags.
    for module in (rounds, entry):  # Each run draws its lots and shuffles from its own seed.
        monkeypatch.setattr(module, "secrets", SimpleNamespace())
    players, seen, machine = people(CAPACITY + 1), set(), MACHINES[name]
    for player in players:
        give(player, PURSE)
    for seed in range(int(os.environ.get("EVENTS_SIMULATED", machine.runs))):
        print(f"Seed {seed}")
        machine(name, players, staff, seen).run(seed)
    assert (ACTS | machine.must_see) - seen == set()
