"""Matches through the real services, with Celery's part done by hand."""

from datetime import timedelta

from django.utils import timezone

from accounts.players import house_bot
from matches.bots import turns
from matches.models import Game, GameEnded, MatchEnded, Seat
from matches.play import clocks
from matches.play.moves import make_move
from matches.play.snapshots import read_snapshot
from matches.play.turns import turn_for
from matches.setup import listeners, series
from matches.setup.challenges import accept_challenge, issue_challenge
from matches.setup.practice import start_practice
from matches.setup.terms import Entrant, Proposal

CLASSIC = {"variant": "classic"}


def standard(cell):
    return {"type": "standard", "cell": cell}


class Match:
    """A handle on one game. It reads the database afresh every time."""

    def __init__(self, game_id):
        self.id = game_id
        self.path = f"/games/{game_id}"

    @property
    def row(self):
        return Game.objects.get(pk=self.id)

    @property
    def players(self):
        return [seat.player for seat in read_snapshot(self.id).seats]

    def turn(self, seat):
        snapshot = read_snapshot(self.id)
        return turn_for(snapshot, None if seat is None else snapshot.seats[seat])

    def play(self, seat, move=None):
        turn = self.turn(seat)
        make_move(self.players[seat], self.id, move or turn["validMoves"][0], turn["nonce"], seat)

    def play_on(self, actions=10_000):
        """First valid moves, to the end or for so many actions."""
        while actions and (movers := self.turn(None)["toMove"]):
            self.play(movers[0])
            actions -= 1

    def time_out(self):
        assert clocks.record_timeout(self.id, self.row.deadline + timedelta(seconds=1))

    def next(self):
        do_due_work()
        game_id = self.turn(None)["series"]["nextGameId"]
        return game_id and Match(game_id)


def challenge(host, *opponents, game="ultimate", **terms):
    """An accepted challenge. Seats are by lot: see `players`."""
    proposal = Proposal(game, players=1 + len(opponents), **terms)
    issued = issue_challenge(Entrant(host), opponents, proposal)
    for opponent in opponents:
        issued = issued if opponent.is_bot else accept_challenge(opponent, issued.pk, {})
    return Match(issued.first_game_id)


def practice(player, opponent="random", game="ultimate", players=2, **terms):
    other = Entrant(player if opponent == "self" else house_bot(opponent))
    started = start_practice(Entrant(player), [other] * (players - 1), Proposal(game, **terms))
    return Match(started.game.pk)


def due_bot_seats():
    due = Seat.objects.filter(bot_due_at__lte=timezone.now()).order_by("bot_due_at")
    return list(due.values_list("pk", flat=True))


def do_due_work():
    for game_id in GameEnded.objects.values_list("pk", flat=True):
        series.settle_game(game_id)
    for ending_id in MatchEnded.objects.order_by("pk").values_list("pk", flat=True):
        listeners.pass_on(ending_id)
    for seat_id in due_bot_seats():
        turns.take_bot_turn(seat_id)
