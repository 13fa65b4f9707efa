"""Who is seeded in an event's bracket."""

import engine
from matches.models import Series
from ratings.models import Rating
from ratings.pools import pool_of
from tournaments.models import FEWEST_ENTRANTS, Entry, Tournament
from tournaments.record import read_facts
from tournaments.rules.bracket import bracket_rounds


def seed_playoff(tournament: Tournament) -> None:
    """Until the bracket's first round is paired, its seeds follow results and who is still in."""
    if tournament.phase != Tournament.Status.PLAYOFF or tournament.playoff_has_started:
        return
    facts = read_facts(tournament)
    ratings = dict.fromkeys(facts.entrants, Rating().value) | _ratings(tournament)
    keys = tournament.system.seeds(facts, ratings)
    unseed(tournament)
    if len(keys) >= FEWEST_ENTRANTS:
        seeded = [Entry(pk=key, seed=seed) for seed, key in enumerate(keys, 1)]
        Entry.objects.bulk_update(seeded, ["seed"], batch_size=250)


def unseed(tournament: Tournament) -> None:
    tournament.entries.filter(seed__isnull=False).update(seed=None)


def rounds_left_in_bracket(tournament: Tournament) -> int:
    """After the latest that is paired."""
    depth = bracket_rounds(tournament.entries.filter(seed__isnull=False).count())
    return tournament.table_rounds + depth - tournament.rounds_paired


def final_is_paired(tournament: Tournament) -> bool:
    return rounds_left_in_bracket(tournament) == 0


def third_place_is_next(tournament: Tournament) -> bool:
    """Those who lose in the latest round have one more match."""
    if not tournament.system.plays_for_third or rounds_left_in_bracket(tournament) != 1:
        return False
    return tournament.entries.filter(seed__gte=4).exists()


def _ratings(tournament: Tournament) -> dict[int, float]:
    pool = pool_of(Series(game_name=tournament.game_name, options=tournament.options))
    rated = tournament.entries.filter(
        player__ratings__pool=pool.key, player__ratings__is_retired=False
    )
    fixed = engine.level_ratings(pool.key)
    levels = tournament.entries.filter(player__bot_level__in=fixed)
    return dict(rated.values_list("pk", "player__ratings__value")) | {
        entry: fixed[level] for entry, level in levels.values_list("pk", "player__bot_level")
    }
