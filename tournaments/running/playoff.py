"""Who is seeded in a playoff, and who meets in its next round. Nobody who is out goes on."""

from collections import defaultdict

from tournaments.models import FEWEST_ENTRANTS, Entry, Tournament
from tournaments.record import Record
from tournaments.rules.bracket import bracket_rounds, opening_seeds


def seed_playoff(tournament: Tournament) -> None:
    """From the cut until the playoff starts, the seeds follow the table and who is still in."""
    if tournament.phase != Tournament.Status.PLAYOFF or tournament.playoff_has_started:
        return
    record = Record(tournament)
    still_in = [entry for row in record.table if (entry := record.entries[row.key]).is_active]
    qualifiers = still_in[: tournament.playoff_size] if len(still_in) >= FEWEST_ENTRANTS else []
    for seed, entry in enumerate(qualifiers, 1):
        entry.seed = seed
    tournament.entries.filter(seed__isnull=False).update(seed=None)
    Entry.objects.bulk_update(qualifiers, ["seed"])


def next_boards(record: Record) -> dict[int, list[Entry]]:
    """Higher seed first. One alone has a walkover, and a board that nobody reached is left out."""
    if not record.playoff:
        seeds = record.seeds
        return {
            board: [seeds[seed - 1] for seed in match if seed]
            for board, match in enumerate(opening_seeds(len(seeds)), 1)
        }
    boards = defaultdict[int, list[Entry]](list)
    for pairing in record.pairings[record.playoff[-1].number]:
        if (winner := record.entries.get(pairing.goes_through or 0)) and winner.is_active:
            boards[(pairing.board + 1) // 2].append(winner)
    return {board: sorted(sides, key=lambda e: e.seed or 0) for board, sides in boards.items()}


def final_is_paired(tournament: Tournament) -> bool:
    depth = bracket_rounds(tournament.entries.filter(seed__isnull=False).count())
    return tournament.rounds_paired == tournament.table_rounds + depth
