"""Tournaments through the real services, with Celery's part done by hand."""

from datetime import timedelta

from django.contrib.auth.models import Group
from django.utils import timezone

from accounts.models import Player
from matches.models import Game
from matches.play.moves import resign
from tests.support.games import CLASSIC, Match, do_due_work, standard
from tournaments.entering.entries import join
from tournaments.models import Pairing, Prize, Tournament
from tournaments.planning.plans import create_tournament
from tournaments.prizes import awards
from tournaments.record import Record
from tournaments.running import steps
from tournaments.running.controls import start_round_now

DRAWN_GAME = [
    11, 34, 14, 43, 48, 73, 75, 72, 54, 10, 40, 49, 59, 26, 62, 24, 56, 8, 25, 67, 32, 16, 77,
    61, 22, 66, 38, 53, 60, 20, 70, 69, 47, 80, 79, 68, 51, 74, 78, 27, 19, 18, 29, 2, 23, 4, 5,
    33,
]  # fmt: skip


def people(count):
    first = Player.objects.count()
    return [Player.objects.create_user(f"Player{first + number}") for number in range(count)]


def make_organiser(player):
    Player.objects.filter(pk=player.pk).update(is_staff=True)
    player.is_staff = True
    player.groups.add(Group.objects.get(name="Organisers"))
    return player


class Event:
    """A handle on one tournament. It reads the database afresh every time.

    Unless `plan` says otherwise: single games, no playoff, and a break that lasts until
    `next_round` is called.
    """

    def __init__(self, entrants=(), organiser=None, **plan):
        usual = {
            "name": "Test Cup",
            "game_name": "ultimate",
            "options": CLASSIC,
            "best_of": 1,
            "playoff_size": 0,
            "break_seconds": 3600,
            "starts_at": timezone.now() + timedelta(hours=1),
        }
        if organiser and not organiser.is_superuser:
            make_organiser(organiser)
        self._row = create_tournament(organiser, **usual | plan)
        self.id = self._row.pk
        for player in entrants:
            join(self.id, player, pay=self._row.fee, entry_code=self._row.entry_code)

    @property
    def row(self):
        self._row.refresh_from_db()
        return self._row

    def entry(self, player):
        return self._row.entries.get(player=player)

    def pairings(self, number=None):
        """Of the latest round, unless one is named."""
        rows = Pairing.objects.filter(
            round__tournament=self.id, round__number=number or self.row.rounds_paired
        )
        return list(rows.select_related("a__player", "b__player", "round").order_by("board"))

    def pairing_of(self, player, number=None):
        """Their latest in that round."""
        return next(each for each in self.pairings(number)[::-1] if player in players_in(each))

    def game_of(self, player):
        series = self.pairing_of(player).series_id
        return Match(Game.objects.filter(series=series).latest("number").pk)

    def table(self):
        """Each player's standing, best first."""
        record = Record(self.row)
        return {record.entries[row.key].player: row for row in record.table}

    def places(self):
        placed = self._row.entries.filter(place__isnull=False).order_by("place", "lot")
        return [entry.player for entry in placed.select_related("player")]

    def next_round(self):
        start_round_now(self.id, None, self.row.rounds_paired + 1)
        do_event_work()
        return self

    def run_out_of_time(self):
        Tournament.objects.filter(pk=self.id).update(ends_at=timezone.now(), due_at=timezone.now())

    def lose(self, player):
        """Resigns game after game, until their match is lost."""
        while not self.pairing_of(player).result:
            resign(player, self.game_of(player).id)
            do_due_work()
        do_event_work()

    def draw_games(self, player):
        """Plays game after game to a full board, until their match is drawn."""
        while not self.pairing_of(player).result:
            game = self.game_of(player)
            for turn, cell in enumerate(DRAWN_GAME):
                game.play(turn % 2, standard(cell))
            do_due_work()

    def stay_away(self, player):
        """Lets every turn run out, while the opponent plays on."""
        game = self.game_of(player)
        while movers := game.turn(None)["toMove"]:
            if game.players[movers[0]] == player:
                game.time_out()
            else:
                game.play(movers[0])
        do_event_work()

    def finish_round(self, best_first):
        """Whoever comes earlier in `best_first` wins."""
        for pairing in self.pairings():
            if pairing.b and not pairing.result:
                self.lose(max(players_in(pairing), key=best_first.index))
        return self

    def finish(self, best_first):
        while not self.row.is_over:
            if self.row.next_round_at:
                self.next_round()
            self.finish_round(best_first)
        return self


def players_in(pairing):
    return [entry.player for entry in (pairing.a, pairing.b) if entry]


def do_event_work():
    do_due_work()
    for tournament_id in steps.due_tournaments():
        while steps.advance(tournament_id):
            pass
    Prize.objects.filter(due_at__isnull=False).update(due_at=timezone.now())
    for prize_id in awards.due_prizes():
        awards.pay_prize(prize_id)
