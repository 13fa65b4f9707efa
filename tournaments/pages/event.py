"""An event's own page."""

from hashlib import sha256
from typing import Any

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import mark_safe
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.credentials.identity import player_of
from common.background.shared_work import remembered
from matches.models import Game
from matches.pages.choices import picks_form
from tournaments import listings
from tournaments.access import access_tournament
from tournaments.hosting.comparison import best_first
from tournaments.models import Entry, Pairing, Tournament
from tournaments.pages import bouts, entering, entry_wording, wording
from tournaments.pages.prizes import prizes_of
from tournaments.pages.standings import standings_of
from tournaments.planning.rights import may_run
from tournaments.record import Record
from tournaments.shared_record import KEPT, MOST_LAG, is_shared, shared_record


@require_safe
@never_cache
def tournament_page(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """An open page asks again with its stamp, and gets 204 for as long as nothing has changed."""
    me = player_of(request)
    tournament = access_tournament(me, tournament_id)
    stamp = _stamp(tournament)
    if request.headers.get("X-Stamp") == stamp:
        return HttpResponse(status=204)
    may_lag = "X-Stamp" in request.headers
    record = shared_record(tournament, may_lag=may_lag)
    if record.tournament.revision != tournament.revision:
        tournament, stamp = record.tournament, _stamp(record.tournament)
    if may_lag and is_shared(record):
        # Otherwise the tables would be drawn again for every game that ends.
        kept_as = f"stamp:{tournament.pk}:{record.read_at.timestamp()}"
        stamp = remembered(kept_as, lambda: _stamp(tournament), MOST_LAG.seconds)
    own = entering.candidates(record, me)
    own_keys = {each.entry.pk for each in own if each.entry}
    context = {
        "tournament": tournament,
        "stamp": stamp,
        "now": timezone.now(),
        "entrants": record.head_count,
        "progress": wording.progress_in_words(tournament),
        "plan": wording.plan_in_words(tournament),
        "prizes": prizes_of(record, me),
        "may_run": may_run(me, tournament),
        "is_host": me is not None and tournament.is_hosted and me.pk == tournament.organiser_id,
        "ratings": best_first(record),
        "cost_of_joining": entry_wording.cost_of_joining(tournament),
        "candidates": own,
        "may_join": any(each.can in ("join", "wait") for each in own),
        "cost_of_waiting": any(each.can == "wait" for each in own)
        and entry_wording.cost_of_waiting(tournament),
        "picks": picks_form(tournament.rules),
        "own_keys": own_keys,
        **_state(record, next((each.entry for each in own if each.player == me), None)),
    }

    def draw() -> str:
        asked = request.GET
        games = listings.games_by_series(
            Pairing.objects.filter(round__in=record.playoff[bouts.rounds_not_drawn(record) :])
        )
        parts = {
            "has_begun": bool(record.rounds),
            "bracket": bouts.bracket_of(record, games),
            "for_third": bouts.bout_for_third(record, games),
            **standings_of(record, own_keys, asked.get("page")),
            **bouts.page_of_bouts(record, own_keys, asked.get("round", ""), asked.get("boards")),
        }
        return render_to_string("tournaments/tables.html", context | parts, request)

    seen_as = (request.get_full_path(), stamp, record.read_at, get_language(), sorted(own_keys))
    key = f"tables:{sha256(repr(seen_as).encode()).hexdigest()}"
    drawn = remembered(key, draw, KEPT.seconds) if is_shared(record) else draw()
    return render(request, "tournaments/tournament.html", context | {"tables": mark_safe(drawn)})


def _stamp(tournament: Tournament) -> str:
    """A game that ends within a match changes a score, but not the event's row."""
    games = Game.objects.filter(
        series__pairing__round__tournament=tournament,
        series__pairing__round__number=tournament.rounds_paired,
        series__pairing__result="",
    )
    counts = games.aggregate(begun=Count("pk"), ended=Count("ended_at"))
    return f"{tournament.revision}.{counts['begun']}.{counts['ended']}"


def _state(record: Record, mine: Entry | None) -> dict[str, Any]:
    tournament, qualifiers = record.tournament, len(record.seeds)
    in_play = [
        each for each in record.pairings.get(tournament.rounds_paired, ()) if not each.result
    ]
    own = next((each for each in in_play if mine and mine.pk in (each.a_id, each.b_id)), None)
    games = listings.games_by_series(Pairing.objects.filter(pk__in=[own.pk] if own else []))
    placed = (entry for entry in record.entries.values() if entry.place and entry.place <= 3)
    podium = sorted(placed, key=lambda entry: entry.place or 0)
    return {
        "this_round": wording.round_name(tournament, tournament.rounds_paired, qualifiers),
        "next_round": wording.round_name(tournament, tournament.rounds_paired + 1, qualifiers),
        "matches_left": sum(each.b_id is not None for each in in_play),
        "is_paused_for_reader": bool(mine and mine.is_active and mine.paused),
        "is_playing": bool(mine and mine.is_active and not tournament.is_over),
        "own_bout": own and not tournament.is_over and bouts.bout_of(own, record, games),
        "champions": [entry for entry in podium if entry.place == 1],
        "runners_up": [entry for entry in podium if entry.place != 1],
        "finalists_passed_over": _finalists_passed_over(record),
    }


def _finalists_passed_over(record: Record) -> bool:
    """False where an earlier release placed them all the same."""
    final = record.in_last_round(board=1)
    if final is None or final.b_id is None or final.result != Pairing.Outcome.BOTH_LOST:
        return False
    return not any(record.entries[key].place for key in (final.a_id, final.b_id))
