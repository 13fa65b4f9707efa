"""All that has happened in an event, read in three queries whatever its size."""

from collections.abc import Iterable

from django.utils import timezone
from django.utils.functional import cached_property

from tournaments.formats.facts import Entrant, Facts, Match
from tournaments.models import Entry, Pairing, Round, Tournament
from tournaments.rules.bracket import bracket_rounds
from tournaments.rules.standings import Standing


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
        self.entries = _entries_of(tournament)
        self.worked_out: dict[object, tuple[int, object]] = {}
        """What `shared_record.once_for` keeps."""

    @property
    def table_rounds(self) -> list[Round]:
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

    def in_last_round(self, board: int) -> Pairing | None:
        """The final, or the match for third, once the bracket has got that far."""
        if not self.playoff or len(self.playoff) < bracket_rounds(len(self.seeds)):
            return None
        return next((p for p in self.pairings[self.playoff[-1].number] if p.board == board), None)

    @cached_property
    def facts(self) -> Facts:
        matches = [
            Match(number, each.board, each.a_id, each.b_id, each.result, each.played)
            for number, pairings in self.pairings.items()
            for each in pairings
        ]
        return _facts(self.tournament, self.rounds, matches, self.entries)

    @cached_property
    def table(self) -> list[Standing]:
        """Best first, keyed by entry."""
        return self.tournament.system.table(self.facts)

    @property
    def cross_table(self) -> list[list[int | None]]:
        """The points that each row of the table took from each other, in the table's order."""
        scored = ({term.opponent: term.points for term in row.terms} for row in self.table)
        return [[points.get(other.key) for other in self.table] for points in scored]


def read_facts(tournament: Tournament) -> Facts:
    """As `Record.facts`, but several times as fast for an event with many matches."""
    rounds = list(tournament.rounds.all())
    pairings = Pairing.objects.filter(round__tournament=tournament).order_by("round", "board")
    rows = pairings.values_list("round__number", "board", "a", "b", "result", "played")
    return _facts(tournament, rounds, [*map(Match._make, rows)], _entries_of(tournament))


def _entries_of(tournament: Tournament) -> dict[int, Entry]:
    entries = tournament.entries.counted().select_related("player").order_by("pk")
    return {entry.pk: entry for entry in entries}


def _facts(
    event: Tournament, rounds: Iterable[Round], matches: list[Match], entries: dict[int, Entry]
) -> Facts:
    entrants = {
        key: Entrant(
            lot=entry.lot,
            is_in=entry.is_active,
            is_paused=entry.paused,
            owner=entry.player.controller_id,
            seed=entry.seed,
            left_after=entry.withdrew_after_round,
        )
        for key, entry in entries.items()
    }
    return Facts(
        entrants,
        matches,
        table_rounds=event.table_rounds,
        rounds_paired=event.rounds_paired,
        closed_rounds=[each.number for each in rounds if each.closed_at],
        playoff_size=event.playoff_size,
        has_stakes=event.rated or bool(event.prizes),
        time_is_up=event.time_is_up,
    )
