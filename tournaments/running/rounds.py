"""Pairing a round, starting its matches and closing it. Writers hold the event's lock."""

import secrets
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils.translation import gettext as _

from matches.setup.eligibility import may_play
from matches.setup.entrants import entrant_for
from matches.setup.series import start_series
from tournaments.models import FEWEST_ENTRANTS, Entry, Pairing, Round, Tournament
from tournaments.planning.plans import terms_of_round
from tournaments.prizes.awards import award_places_and_prizes
from tournaments.record import Record
from tournaments.rules.pairing import pair_round
from tournaments.running.cancellation import call_off
from tournaments.running.playoff import final_is_paired, next_boards, seed_playoff
from tournaments.running.results import drop_out, unfinished

MATCHES_AT_ONCE = 10
# A rehearsal plays its bots' games itself. A server's workers step in only if it has died.
REHEARSAL_PAUSE_SECONDS = 60

Pair = tuple[int, int | None]


class Draft(NamedTuple):
    """A Swiss round that holds for as long as its event stays at this revision."""

    revision: int
    seed: str
    pairs: Sequence[Pair]
    rematches: int


def draft_swiss_round(tournament: Tournament) -> Draft:
    """Only reads, so that no lock is held while a large field is paired."""
    seed = secrets.token_hex(16)
    paired = pair_round(Record(tournament).contenders(), seed)
    bye: list[Pair] = [] if paired.bye is None else [(paired.bye, None)]
    return Draft(tournament.revision, seed, [*paired.pairs, *bye], paired.rematches)


def open_swiss_round(tournament: Tournament, draft: Draft, now: datetime) -> None:
    if all(b is None for _a, b in draft.pairs):
        _cut_short(tournament, now)
    else:
        boards = dict(enumerate(draft.pairs, 1))
        _open_round(tournament, boards, seed=draft.seed, rematches=draft.rematches)


def open_playoff_round(tournament: Tournament, now: datetime) -> None:
    """Its few matches start in the same step, so nobody can drop out between the two."""
    seed_playoff(tournament)
    boards = {
        board: (high.pk, low[0].pk if low else None)
        for board, (high, *low) in next_boards(Record(tournament)).items()
    }
    if boards:
        start_some_matches(tournament, _open_round(tournament, boards, is_playoff=True))
    else:
        _finish(tournament, now)


def start_some_matches(tournament: Tournament, current: Round) -> bool:
    """False if none was waiting. A few at a time: clocks are running in other games."""
    waiting = unfinished(current.pairings.filter(series=None)).order_by("board")
    pairings = list(
        waiting.select_related(
            "a__player__agent", "b__player__agent", "a__player__owner", "b__player__owner"
        )[:MATCHES_AT_ONCE]
    )
    if not pairings:
        return False
    fields = terms_of_round(tournament, current.number)
    fields |= {"is_demo": tournament.is_demo, "extra_games": int(current.is_playoff)}
    if tournament.audience == Tournament.Audience.HOUSE_BOTS:
        fields["bot_pause_seconds"] = REHEARSAL_PAUSE_SECONDS
    for pairing in pairings:
        sides = [entry for entry in (pairing.a, pairing.b) if entry]
        for entry in sides:
            if entry.is_active and not may_play(entry.player, needs_room=False):
                drop_out(tournament, entry, Entry.Status.WITHDRAWN)
        if all(entry.is_active for entry in sides):
            entrants = [entrant_for(entry.player, entry.picks) for entry in sides]
            pairing.series = start_series(entrants, tournament.rules_version, **fields).series
        else:
            pairing.result = "-".join(str(int(entry.is_active)) for entry in sides)
        pairing.save(update_fields=["series", "result"])
    return True


def close_round(tournament: Tournament, current: Round, now: datetime) -> None:
    byes = current.pairings.filter(b=None, result="")
    if current.is_playoff:
        byes.exclude(a__in=tournament.entries.active()).update(result=Pairing.Outcome.BOTH_LOST)
    byes.update(result=Pairing.Outcome.A_WON)
    current.closed_at = now
    current.save(update_fields=["closed_at"])
    tournament.next_round_at = now + timedelta(seconds=tournament.break_seconds)
    if current.is_playoff:
        if final_is_paired(tournament):
            _finish(tournament, now)
    elif current.number == tournament.table_rounds:
        _make_the_cut(tournament, now)


def _open_round(tournament: Tournament, boards: Mapping[int, Pair], **fields: object) -> Round:
    tournament.rounds_paired += 1
    tournament.next_round_at = None
    opened = tournament.rounds.create(number=tournament.rounds_paired, **fields)
    Pairing.objects.bulk_create(
        Pairing(round=opened, board=board, a_id=a, b_id=b) for board, (a, b) in boards.items()
    )
    return opened


def _make_the_cut(tournament: Tournament, now: datetime) -> None:
    if tournament.playoff_size and tournament.entries.active().count() >= FEWEST_ENTRANTS:
        tournament.status = Tournament.Status.PLAYOFF
        seed_playoff(tournament)
    else:
        _finish(tournament, now)


def _cut_short(tournament: Tournament, now: datetime) -> None:
    if not Pairing.objects.filter(round__tournament=tournament, played=True).exists():
        call_off(tournament, _("Too few players were left, and no match had been played."))
        return
    tournament.table_rounds = tournament.rounds_paired
    tournament.note = _("It ended early, with too few players left.")
    _finish(tournament, now)


def _finish(tournament: Tournament, now: datetime) -> None:
    tournament.status = Tournament.Status.FINISHED
    tournament.next_round_at, tournament.ended_at = None, now
    award_places_and_prizes(tournament)
