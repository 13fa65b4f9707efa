"""What a spectator wants to know of a tournament."""

from typing import NamedTuple

from django.db.models import Case, Max, When

from common.background.shared_work import remembered
from matches.listings import as_listed
from matches.models import Game
from tournaments.access import games_of
from tournaments.models import Entry, Tournament
from tournaments.pages.wording import round_name
from tournaments.record import Record
from watch.listings import FEATURED_IDLE_AFTER, awaited_within

LEADERS = 8


class Leader(NamedTuple):
    entry: Entry
    points: int
    rank: int


def results_key(tournament: Tournament) -> str:
    """Names its results so far. After a restore a revision comes again, but these times don't."""
    times = (
        tournament.rounds.aggregate(at=Max("pairings__series__finished_at")),
        tournament.entries.aggregate(at=Max("changed_at")),
        tournament.acts.aggregate(at=Max("at")),
    )
    latest = max((each["at"] for each in times if each["at"]), default=tournament.created_at)
    return f"{tournament.pk}:{tournament.revision}:{latest.timestamp()}"


def leaders_of(tournament: Tournament) -> list[Leader]:
    """The top of the table; once the event is over, its first places."""

    def ranked() -> list[list[int]]:
        record = Record(tournament)
        entries = record.entries
        rows = [row for row in record.table if entries[row.key].status != Entry.Status.DISQUALIFIED]
        if tournament.status == Tournament.Status.FINISHED:
            placed = [[row.key, row.points, at] for row in rows if (at := entries[row.key].place)]
            return sorted(placed, key=lambda line: line[-1])[:LEADERS]
        # Those below a disqualified player move up, and level players still share a rank.
        ranks = [row.rank for row in rows[:LEADERS]]
        return [[row.key, row.points, ranks.index(row.rank) + 1] for row in rows[:LEADERS]]

    top = remembered(f"ranked-leaders:{results_key(tournament)}", ranked)
    found = Entry.objects.select_related("player").in_bulk([line[0] for line in top])
    return [Leader(found[key], points, rank) for key, points, rank in top if key in found]


def best_live_game(tournament: Tournament) -> Game | None:
    """On the highest board where somebody has moved of late."""
    live = as_listed(games_of(tournament)).filter(
        status=Game.Status.ACTIVE,
        series__pairing__round__number=tournament.rounds_paired,
    )
    quiet_last = Case(When(awaited_within(FEATURED_IDLE_AFTER), then=0), default=1)
    return live.order_by(quiet_last, "series__pairing__board").first()


def name_of_round(tournament: Tournament, number: int) -> str:
    qualifiers = 0
    if number > tournament.table_rounds:
        qualifiers = tournament.entries.aggregate(last=Max("seed"))["last"] or 0
    return round_name(tournament, number, qualifiers)
