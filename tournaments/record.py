"""All that has happened in an event, read in three queries whatever its size."""

from collections import defaultdict

from django.utils import timezone
from django.utils.functional import cached_property

from tournaments.models import Entry, Pairing, Round, Tournament
from tournaments.rules.pairing import Contender
from tournaments.rules.standings import POINTS, Result, Standing, rank


class Record:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.read_at = tournament, timezone.now()
        # In this order, a reader with no lock finds every entry that a pairing names.
        self.rounds = list(tournament.rounds.all())
        self.pairings: dict[int, list[Pairing]] = {each.number: [] for each in self.rounds}
        numbers = {each.pk: each.number for each in self.rounds}
        pairings = Pairing.objects.filter(round__tournament=tournament).order_by("round", "board")
        for pairing in pairings:
            if pairing.round_id in numbers:
                self.pairings[numbers[pairing.round_id]].append(pairing)
        entries = Entry.objects.filter(tournament=tournament).counted().select_related("player")
        self.entries = {entry.pk: entry for entry in entries.order_by("pk")}

    @property
    def swiss(self) -> list[Round]:
        return [each for each in self.rounds if not each.is_playoff]

    @property
    def playoff(self) -> list[Round]:
        return [each for each in self.rounds if each.is_playoff]

    @property
    def head_count(self) -> int:
        return sum(entry.takes_room for entry in self.entries.values())

    @property
    def seeds(self) -> list[Entry]:
        seeded = (entry for entry in self.entries.values() if entry.seed)
        return sorted(seeded, key=lambda entry: entry.seed or 0)

    @cached_property
    def table(self) -> list[Standing]:
        """The Swiss table, keyed by entry."""
        return rank(
            {key: entry.lot for key, entry in self.entries.items()},
            (
                Result(each.number, pairing.a_id, pairing.b_id, pairing.result, pairing.played)
                for each in self.swiss
                for pairing in self.pairings[each.number]
                if pairing.result
            ),
            rounds=self.tournament.table_rounds,
            closed_rounds=[each.number for each in self.swiss if each.closed_at],
            withdrew_after={
                key: entry.withdrew_after_round
                for key, entry in self.entries.items()
                if entry.withdrew_after_round is not None
            },
        )

    def contenders(self) -> list[Contender]:
        """Those to pair in the next Swiss round."""
        scores, byes = defaultdict[int, int](int), defaultdict[int, int](int)
        opponents, starts = defaultdict[int, set[int]](set), defaultdict[int, list[bool]](list)
        for pairing in (p for each in self.swiss for p in self.pairings[each.number]):
            a, b = pairing.a_id, pairing.b_id
            for_a, for_b = POINTS.get(pairing.result, (0, 0))
            scores[a] += for_a
            if b is None:
                byes[a] += 1
                continue
            scores[b] += for_b
            opponents[a].add(b)
            opponents[b].add(a)
            if pairing.played:
                starts[a].append(True)
                starts[b].append(False)
        return [
            Contender(
                key, scores[key], opponents[key], entry.player.controller_id, starts[key], byes[key]
            )
            for key, entry in self.entries.items()
            if entry.is_active
        ]
