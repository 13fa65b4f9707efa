"""Events put through random acts in any order, by the real services, against a model.

The event's own steps come only when a rule takes them, so acts also land between two of them.
A subclass for each format says what is particular to it.
"""

import random
from contextlib import nullcontext

import pytest
from django.db import transaction
from django.db.models import Sum

from common.errors import Refusal
from matches.play.moves import abort_as_staff, resign
from tests.support.events import Event, players_in
from tests.support.games import do_due_work
from tests.tournaments.model import POINTS, Bout, Entrant, Model
from tournaments.entering.entries import join, leave
from tournaments.models import Pairing
from tournaments.models import entry as entry_model
from tournaments.prizes import awards
from tournaments.running import controls, corrections, rounds
from tournaments.running.steps import advance
from wallet.ledger import pots
from wallet.ledger.audit import audit_wallets
from wallet.models import Transfer

FEE, PURSE, PRIZES, CAPACITY = 5, 100, [30, 14, 5], 6
MOST_ACTS, ACTS_AFTER_THE_END = 45, 8
ENDINGS = ["1-0", "0-1"] * 3 + ["stopped", "a is away", "b is away", "both are away"]


class Events:
    """Every choice comes from one seed, so that the acts are spread evenly."""

    sizes = [2, 3, 4, 5, 5, 6, 6]

    def __init__(self, name, players, staff, seen):
        self.name = name
        self.players, self.staff, self.seen, self.model = players, staff, seen, Model()

    def run(self, seed):
        savepoint, acts_left = transaction.savepoint(), MOST_ACTS
        self.plan(seed)
        while acts_left := acts_left - 1:
            self.act()
            self.agrees_with_the_model()
            if self.row.is_over:
                acts_left = min(acts_left, ACTS_AFTER_THE_END)
        transaction.savepoint_rollback(savepoint)

    def plan(self, seed):
        self.dice = dice = random.Random(seed)
        rounds.secrets.token_hex = lambda size: str(dice.random())
        entry_model.secrets.randbits = dice.getrandbits
        entrants = dice.sample(self.players, dice.choice(self.sizes))
        plan = {"format": self.name, **self.format_plan()}
        plan |= {"fee": FEE, "prizes": PRIZES, "capacity": CAPACITY, "rated": False}
        self.event = Event(entrants, self.staff, **plan)
        self.model.entrants = {player: Entrant() for player in entrants}

    def act(self):
        self.row = self.event.row
        weights = self.weights()
        self.dice.choices([*weights], [*weights.values()])[0]()

    def weights(self):
        weights = {self.join: 3, self.leave: 3, self.withdraw: 1, self.disqualify: 2}
        weights |= {self.reinstate: 2, self.correct: 5, self.pause: 1, self.resume: 3}
        weights |= {self.cancel: 0.5, self.play: 4, self.play_round: 8, self.next_round: 10}
        return weights | {self.step: 1, self.work: 2}

    def format_plan(self):
        return {}

    def takes_late_entries(self):
        return False

    def has_rounds_left(self, player):
        row = self.row
        return row.phase in ("swiss", "running") and row.rounds_paired < row.table_rounds

    def tiebreak(self, player, row):
        return ()

    def points(self, player):
        return self.model.points(player)

    def latest_bout(self, player):
        return self.model.bouts_of(player)[-1]

    def bout_of(self, pairing):
        return Bout(pairing.round.number, pairing.round.is_playoff, players_in(pairing))

    def bye_is_won(self, bout):
        return self.model.entrants[bout.sides[0]].is_in or not bout.is_playoff

    def judge_absences(self, number):
        """Nobody is a no-show until somebody has played in that round."""
        bouts = self.model.in_round(number)
        if any(bout.saw_play for bout in bouts):
            for bout in (each for each in bouts if each.is_unjudged):
                bout.is_unjudged = False
                for player in set(bout.absent) & self.model.still_in():
                    if not (bout.corrected and bout.points_of(player)):
                        self.model.entrants[player].status = "no_show"

    def follow_idle_round(self):
        """If nobody played, what the clock decided is played again, and the round never closes."""
        row = self.event.row
        bouts = {each.pk: (each, self.model.bouts[each.pk]) for each in self.event.pairings()}
        if row.system.is_continuous or any(bout.saw_play for _each, bout in bouts.values()):
            return
        for key, (pairing, bout) in bouts.items():
            if bout.absent and not bout.corrected:
                assert pairing.round.closed_at is None
                if pairing.series_id is None:
                    self.model.bouts[key] = self.bout_of(pairing)
                    self.seen.add("idle")

    def join(self):
        player, row = self.dice.choice(self.players), self.row
        entrant = self.model.entrants.get(player)
        is_new = entrant is None or entrant.status == "left"
        if row.is_over or (entrant and (entrant.barred or entrant.disqualified)):
            may = False
        elif is_new:
            in_time = row.is_coming or self.takes_late_entries()
            may = in_time and self.model.heads() < CAPACITY
        else:
            may = entrant.is_in or self.has_rounds_left(player)
        if self.attempt(may, join, row.pk, player, pay=FEE):
            self.model.entrants[player] = Entrant()

    def leave(self):
        player = self.anyone()
        goes = self.has_more_to_play(player)
        if self.attempt(not self.row.is_over, leave, self.row.pk, player) and goes:
            self.goes_out(player)

    def withdraw(self):
        player = self.anyone()
        if self.judge(self.has_more_to_play(player), controls.withdraw, player):
            self.model.entrants[player].barred = True
            self.goes_out(player)

    def disqualify(self):
        entrant = self.model.entrants[player := self.anyone()]
        may = self.row.status != "cancelled" and entrant.status != "left"
        if self.judge(may, controls.disqualify, player) and not entrant.disqualified:
            entrant.disqualified, entrant.takes_room = True, self.row.rounds_paired > 0
            self.forfeits(player)

    def reinstate(self):
        out = [player for player, each in self.model.entrants.items() if each.disqualified]
        if out:
            entrant = self.model.entrants[player := self.dice.choice(out)]
            may = entrant.takes_room or self.row.is_over or self.model.heads() < CAPACITY
            if self.judge(may, controls.reinstate, player):
                entrant.disqualified, entrant.takes_room = False, True

    def correct(self):
        if not self.model.bouts:
            return
        do_due_work()
        key, row = self.dice.choice([*self.model.bouts][-self.dice.choice([1, 3, 99]) :]), self.row
        bout, result = self.model.bouts[key], self.dice.choice(Pairing.Outcome.values)
        built_on = any(e.is_playoff and e.round > bout.round for e in self.model.bouts.values())
        may = len(bout.sides) == 2 and bout.result and not built_on and row.status != "cancelled"
        pairing = Pairing.objects.get(pk=key)
        if not self.attempt(may, corrections.correct_result, pairing, result, self.staff, "Why"):
            return
        for player in bout.absent:
            entrant, side = self.model.entrants[player], bout.sides.index(player)
            had, has = bool(bout.points_of(player)), bool(POINTS[result][side])
            change = ("no_show", "active") if has else ("active", "no_show")
            is_latest = self.latest_bout(player) is bout
            if had != has and is_latest and entrant.status == change[0]:
                entrant.status = change[1]
        if bout.walked_over and result != bout.result:
            bout.forfeit = ""
        bout.corrected |= result != bout.result
        bout.result = result

    def pause(self):
        self.attempt(not self.row.is_over, controls.pause, self.row.pk, self.staff, "Why")

    def resume(self):
        self.attempt(not self.row.is_over, controls.resume, self.row.pk, self.staff)
        self.follow_idle_round()

    def cancel(self):
        self.attempt(not self.row.is_over, controls.cancel, self.row.pk, self.staff, "Why")

    def play(self):
        if playing := self.in_play():
            self.end(self.dice.choice(playing))

    def play_round(self):
        for pairing in self.in_play():
            self.end(pairing)
        self.work()

    def next_round(self):
        row = self.row
        may = row.next_round_at and row.status != "paused"
        self.attempt(may, controls.start_round_now, row.pk, self.staff, row.rounds_paired + 1)
        self.dice.choice([self.work, self.work, self.work, self.step])()

    def step(self):
        """One step of the event's own. Whatever it pairs or scores is checked, then noted."""
        was_paused, paired = self.event.row.status == "paused", len(self.model.bouts)
        more = advance(self.event.id)
        pairings = self.event.pairings()
        if new := [each for each in pairings if each.pk not in self.model.bouts]:
            self.check_round(new)
        for pairing in pairings:
            bout = self.model.bouts.get(pairing.pk) or self.bout_of(pairing)
            self.model.bouts[pairing.pk], bout.has_started = bout, bool(pairing.series_id)
            if pairing.result and not bout.result:
                there = [self.model.entrants[player].is_in for player in bout.sides]
                if pairing.b is None:
                    there = [self.bye_is_won(bout), False]
                bout.result = bout.forfeit = "{:d}-{:d}".format(*there)
                bout.walked_over = True
        self.follow_idle_round()
        assert not was_paused or len(self.model.bouts) == paired
        return more

    def work(self):
        do_due_work()
        while self.step():
            pass
        for prize in self.event.row.awards.filter(status="waiting"):
            awards.pay_prize(prize.pk)
        self.check_money()

    def agrees_with_the_model(self):
        row, model, table = self.event.row, self.model, self.event.table()
        entries = {entry.player: entry for entry in row.entries.select_related("player")}
        assert {player: entry.status for player, entry in entries.items()} == {
            player: "disqualified" if each.disqualified else each.status
            for player, each in model.entrants.items()
        }
        results = Pairing.objects.values_list("pk", "result")
        assert dict(results) == {key: bout.result for key, bout in model.bouts.items()}
        assert all(standing.points == self.points(player) for player, standing in table.items())
        if row.phase == "playoff" and row.rounds_paired == row.table_rounds:
            seeded = sorted((p for p in entries if entries[p].seed), key=lambda p: entries[p].seed)
            assert seeded == self.qualifiers()
        assert {
            p for p in model.still_in() if entries[p].paused != model.entrants[p].paused
        } == set()
        places = {player: entry.place for player, entry in entries.items() if entry.place}
        assert places == self.places()
        winners = row.awards.exclude(status="taken_back").select_related("entry__player")
        assert {prize.entry.player for prize in winners} <= places.keys() <= model.still_in()
        assert pots.balance_of(row.topic) + sum(self.gains().values()) == 0
        self.seen.add(row.status)

    def check_round(self, pairings):
        """A round has everybody whom it should, and so nobody who is out."""
        this, due = pairings[0].round, self.model.still_in()
        last = self.model.in_round(this.number - 1)
        if last and last[0].is_playoff:
            due &= {bout.winner for bout in last}
        elif this.is_playoff:
            due = set(self.qualifiers())
        paired = [player for each in pairings for player in players_in(each)]
        assert (set(paired), len(paired)) == (due, len(due))

    def check_money(self):
        """With no work left: each has paid their fee or had it back, and has their prize."""
        is_cancelled, places = self.event.row.status == "cancelled", self.places()
        won = dict.fromkeys(self.players, 0) | self.gains()
        for player, entrant in self.model.entrants.items():
            entrant.paid &= entrant.disqualified or not is_cancelled
            won[player] += FEE * entrant.paid
        assert {player for player, amount in won.items() if amount} <= places.keys()
        for place in set(places.values()):
            level = [won[player] for player in places if places[player] == place]
            assert sum(level) == sum(PRIZES[place - 1 : place - 1 + len(level)])
            assert max(level) - min(level) <= 1
        if self.event.row.is_over:
            audit_wallets()

    def gains(self):
        sums = Transfer.objects.values_list("wallet").annotate(Sum("amount")).order_by()
        held = dict(sums)
        return {player: held[player.pk] - PURSE for player in self.players}

    def places(self):
        if self.event.row.status != "finished":
            return {}
        table = self.event.table()
        return self.model.places({each: self.tiebreak(each, row) for each, row in table.items()})

    def qualifiers(self):
        still_in = [player for player in self.event.table() if player in self.model.still_in()]
        return still_in[: self.event.row.playoff_size] if len(still_in) > 1 else []

    def has_more_to_play(self, player):
        row, latest = self.row, self.model.in_round(self.row.rounds_paired)
        if row.is_over or not self.model.entrants[player].is_in:
            return False
        own = next((bout for bout in latest if player in bout.sides), None)
        if latest and latest[0].is_playoff:
            opening = self.model.in_round(row.table_rounds + 1)
            is_final = len(opening) == 2 ** (row.rounds_paired - row.table_rounds - 1)
            return bool(own and (not own.result or (own.winner == player and not is_final)))
        if row.is_coming or row.playoff_size or row.rounds_paired < row.table_rounds:
            return True
        return bool(own and len(own.sides) == 2 and not own.result)

    def goes_out(self, player):
        entrant = self.model.entrants[player]
        entrant.status = "left" if self.row.is_coming else "withdrawn"
        entrant.paid = not self.row.is_coming
        self.forfeits(player)

    def forfeits(self, player):
        for bout in self.model.bouts_of(player):
            if not bout.result and self.event.pairing_of(player).series_id:
                bout.result = bout.forfeit = "0-1" if bout.sides[0] == player else "1-0"

    def in_play(self):
        pairings = [] if self.row.is_over else self.event.pairings()
        return [each for each in pairings if each.series_id and not each.result]

    def end(self, pairing):
        bout, ending = self.model.bouts[pairing.pk], self.dice.choice(ENDINGS)
        game = self.event.game_of(bout.sides[0])
        if ending == "stopped":
            abort_as_staff(game.id)
            bout.has_started = False
            self.seen.add(ending)
            ending = ""
        elif ending in POINTS:
            resign(bout.sides[ending == "1-0"], game.id)
        else:
            away = {"a is away": [0], "b is away": [1], "both are away": [0, 1]}[ending]
            while movers := game.turn(None)["toMove"]:
                game.time_out() if movers[0] in away else game.play(movers[0])
            ending = bout.forfeit = "-".join("0" if side in away else "1" for side in (0, 1))
            bout.absent, bout.is_unjudged = [bout.sides[side] for side in away], True
            self.seen.add("no-show")
        bout.result, bout.saw_play = ending, ending not in ("", "0-0")
        if ending:
            self.judge_absences(bout.round)
        do_due_work()

    def anyone(self):
        """Most often one who has just won, since that is who would go on or be paid."""
        winners = [bout.winner for bout in self.model.in_round(self.row.rounds_paired)]
        return self.dice.choice([*self.model.entrants, *filter(None, winners * 4)])

    def judge(self, may, service, player):
        return self.attempt(may, service, self.event.entry(player), self.staff, "Why")

    def attempt(self, may, service, *args, **kwargs):
        with nullcontext() if may else pytest.raises(Refusal):
            service(*args, **kwargs)
        if may:
            self.seen.add(service.__name__)
        return may
