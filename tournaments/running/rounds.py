"""Pairing a round, starting its matches and closing it. Writers hold the event's lock."""

import secrets
from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from matches.setup.eligibility import may_play
from matches.setup.entrants import entrant_for
from matches.setup.series import start_series
from tournaments.formats.interface import Pair
from tournaments.models import Entry, Pairing, Round, Tournament
from tournaments.planning.plans import terms_of_round
from tournaments.prizes.awards import award_places_and_prizes
from tournaments.record import read_facts
from tournaments.running import map_bans
from tournaments.running.cancellation import call_off
from tournaments.running.playoff import seed_playoff, unseed
from tournaments.running.results import drop_out
from tournaments.running.round_clock import break_after_round, start_round_clock

MATCHES_AT_ONCE = 10
# A rehearsal plays its bots' games itself. A server's workers step in only if it has died.
REHEARSAL_PAUSE_SECONDS = 60

Outcome = Pairing.Outcome


class Draft(NamedTuple):
    """Pairings that hold for as long as their event stays at this revision."""

    revision: int
    seed: str
    boards: Mapping[int, Pair]
    rematches: int


def draft_round(tournament: Tournament) -> Draft:
    """Only reads, so that no lock need be held while a large field is paired."""
    seed = secrets.token_hex(16)
    paired = tournament.system.pairings(read_facts(tournament), seed)
    return Draft(tournament.revision, seed, paired.boards, paired.rematches)


def open_table_round(tournament: Tournament, draft: Draft, now: datetime) -> None:
    if not draft.boards:
        _cut_short(tournament, now)
        return
    if tournament.system.has_fixed_field and not tournament.rounds_paired:
        # Somebody may have left since the start.
        field = sum(key is not None for pair in draft.boards.values() for key in pair)
        tournament.table_rounds = tournament.outlook(field).table_rounds
    add_boards(add_round(tournament, seed=draft.seed, rematches=draft.rematches), draft.boards)


def open_playoff_round(tournament: Tournament, now: datetime) -> None:
    """Its first matches start in the same step, so nobody can drop out between the two."""
    seed_playoff(tournament)
    if boards := draft_round(tournament).boards:
        opened = add_round(tournament, is_playoff=True)
        add_boards(opened, boards)
        start_some_matches(tournament, opened)
    elif tournament.rounds_paired:
        finish(tournament, now)
    else:
        _cut_short(tournament, now)


def ready_boards(tournament: Tournament, current: Round) -> QuerySet[Pairing]:
    return map_bans.ready_to_start(tournament, current.pairings.unfinished().filter(series=None))


def start_some_matches(tournament: Tournament, current: Round) -> bool:
    """False if none was waiting. A few at a time: clocks are running in other games."""
    start_round_clock(tournament, timezone.now())
    waiting = ready_boards(tournament, current).order_by("board")
    pairings = list(
        waiting.select_related(
            "a__player__agent", "b__player__agent", "a__player__owner", "b__player__owner"
        )[:MATCHES_AT_ONCE]
    )
    if not pairings:
        return False
    fields: dict[str, Any] = {"is_demo": tournament.is_demo, "extra_games": int(current.is_playoff)}
    fields["ends_at"] = tournament.round_ends_at
    if tournament.audience == Tournament.Audience.HOUSE_BOTS:
        fields["bot_pause_seconds"] = REHEARSAL_PAUSE_SECONDS
    for pairing in pairings:
        sides = [entry for entry in (pairing.a, pairing.b) if entry]
        for entry in sides:
            if entry.is_active and not may_play(entry.player, needs_room=False):
                drop_out(tournament, entry, Entry.Status.WITHDRAWN)
        if all(entry.is_active for entry in sides):
            entrants = [entrant_for(entry.player, entry.picks) for entry in sides]
            # With no rounds for the maps to follow, they follow the boards.
            turn = pairing.board if tournament.system.is_continuous else current.number
            terms = terms_of_round(tournament, turn) | fields
            terms |= map_bans.terms_after_bans(tournament, pairing, turn)
            pairing.series = start_series(entrants, tournament.rules_version, **terms).series
        else:
            pairing.result = "-".join(str(int(entry.is_active)) for entry in sides)
        pairing.save(update_fields=["series", "result", "bans"])
    return True


def close_round(tournament: Tournament, current: Round, now: datetime) -> None:
    byes = current.pairings.filter(b=None, result="")
    if current.is_playoff:
        byes.exclude(a__in=tournament.entries.active()).update(result=Outcome.BOTH_LOST)
    byes.update(result=Outcome.A_WON if tournament.system.bye_is_a_win else Outcome.BOTH_LOST)
    current.closed_at = now
    current.save(update_fields=["closed_at"])
    tournament.next_round_at = now + break_after_round(tournament, now)
    tournament.round_ends_at = None
    if tournament.is_finishing or tournament.system.is_over(read_facts(tournament)):
        finish(tournament, now)
    elif current.number == tournament.table_rounds:
        tournament.status = Tournament.Status.PLAYOFF
        seed_playoff(tournament)


def add_round(tournament: Tournament, **fields: object) -> Round:
    tournament.rounds_paired += 1
    tournament.next_round_at = None
    return tournament.rounds.create(number=tournament.rounds_paired, **fields)


def add_boards(current: Round, boards: Mapping[int, Pair]) -> None:
    Pairing.objects.bulk_create(
        Pairing(round=current, board=board, a_id=a, b_id=b) for board, (a, b) in boards.items()
    )


def has_had_play(tournament: Tournament) -> bool:
    return Pairing.objects.filter(round__tournament=tournament, played=True).exists()


def finish(tournament: Tournament, now: datetime) -> None:
    """Between rounds, at its end or before it. The places go by what has been played."""
    if not tournament.playoff_has_started:
        tournament.table_rounds = tournament.rounds_paired
        unseed(tournament)
    tournament.status = Tournament.Status.FINISHED
    tournament.next_round_at, tournament.ended_at = None, now
    award_places_and_prizes(tournament)


def finish_for_lack_of_time(tournament: Tournament, now: datetime) -> None:
    if not has_had_play(tournament):
        call_off(tournament, _("Its time ran out before any match was played."))
        return
    was_at_playoff = tournament.phase == Tournament.Status.PLAYOFF
    finish(tournament, now)
    if not tournament.playoff_has_started and was_at_playoff:
        note = _("There was no time for the playoff, so the table gave the places.")
    elif tournament.playoff_has_started and tournament.table_rounds:
        note = _("There was no time for the final, so those still in are placed by the table.")
    elif tournament.playoff_has_started and tournament.entries.filter(place=1).count() > 1:
        note = _("There was no time for the final, so those still in share first place.")
    else:
        note = _("There was no time for another round.")
    tournament.note = note


def _cut_short(tournament: Tournament, now: datetime) -> None:
    if has_had_play(tournament):
        tournament.note = _("It ended early, with too few players left.")
        finish(tournament, now)
    else:
        call_off(tournament, _("Too few players were left, and no match had been played."))
