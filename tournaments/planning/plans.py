"""Making an event, changing its plan, and making its next repeat."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Refusal, malformed
from matches.models import Series
from matches.setup.terms import Proposal, agree_terms
from tournaments.changes import log, wake
from tournaments.entering.notices import tell_postponed
from tournaments.formats import FORMATS
from tournaments.models import Tournament
from tournaments.planning.rights import (
    changing_as,
    check_may_host,
    check_may_make,
    check_may_plan,
)
from tournaments.rules.calendar import next_start, opening_for
from tournaments.running.map_bans import check_has_maps_to_ban

OPEN_TO_THE_END = ("name", "description", "break_seconds", "capacity", "entry_code")
FIXED_BY_THE_FIRST_ENTRY = ("game_name", "audience", "fee", "visibility")
FIXED_AT_THE_START = (
    *("options", "maps", "rated", "best_of", "turn_seconds", "rounds_wanted", "playoff_size"),
    *("bank_seconds", "increment_seconds", "check_in", "map_bans"),
    *("format", "minutes", "prizes", "time_zone", "opens_at", "starts_at", "repeats"),
)
FORMATS_SETTINGS = {"rounds_wanted": None, "playoff_size": 0, "break_seconds": 0}
"""What each is set to in a format that has no use for it."""
PLAN = (*OPEN_TO_THE_END, *FIXED_BY_THE_FIRST_ENTRY, *FIXED_AT_THE_START)


@transaction.atomic
def create_tournament(organiser: Player | None, **plan: Any) -> Tournament:
    tournament = Tournament(organiser=organiser, **plan)
    if tournament.is_hosted and organiser:
        check_may_host(organiser)
        check_may_plan(organiser, tournament)
    else:
        check_may_make(organiser)
    tournament.first_starts_at = tournament.starts_at
    _adopt_plan(tournament, organiser)
    tournament.save(force_insert=True)
    log(tournament, organiser, _("Made the tournament"))
    return tournament


def change_plan(tournament_id: str, actor: Player, plan: Mapping[str, Any]) -> None:
    with changing_as(actor, tournament_id) as tournament:
        changes = {name: new for name, new in plan.items() if getattr(tournament, name) != new}
        _check_may_change(tournament, changes)
        for name, value in changes.items():
            setattr(tournament, name, value)
        check_format(tournament)
        check_may_plan(actor, tournament)
        _check_guests_play_for_fun(tournament)
        if "starts_at" in changes:
            tournament.waits_for_host = False
            tournament.first_starts_at = tournament.starts_at
            tournament.check_in_opened_at = None
            tournament.entries.update(checked_in_at=None)
            tell_postponed(tournament)
        if _changes_how_often_it_pays(tournament, changes) and not actor.is_superuser:
            tournament.approved_prizes = 0
        if changes:
            if tournament.is_coming:
                _adopt_plan(tournament, actor if "prizes" in changes else None)
            labels = (str(getattr(Tournament, name).field.verbose_name) for name in changes)
            log(tournament, actor, _("Changed: %s") % ", ".join(labels))


def changeable(tournament: Tournament) -> tuple[str, ...]:
    if tournament.is_over:
        return ("name", "description")
    if not tournament.is_coming:
        return OPEN_TO_THE_END
    if tournament.entries.counted().exists():
        return (*OPEN_TO_THE_END, *FIXED_AT_THE_START)
    return PLAN


def terms_of_round(tournament: Tournament, number: int) -> dict[str, Any]:
    proposal = Proposal(
        tournament.game_name,
        options=tournament.options_in_round(number),
        best_of=tournament.best_of,
        rated=tournament.rated,
        is_private=tournament.is_private,
    )
    return agree_terms(proposal.with_clock(tournament.time_control), Series.Kind.EVENT)


def check_terms(tournament: Tournament) -> None:
    check_format(tournament)
    check_has_maps_to_ban(tournament)
    for number in range(1, max(len(tournament.maps), 1) + 1):
        terms_of_round(tournament, number)


def check_format(tournament: Tournament) -> None:
    if tournament.format not in FORMATS:
        raise malformed(_("format: it is one of %s.") % ", ".join(FORMATS))
    system = tournament.system
    if system.is_continuous and not tournament.minutes:
        raise malformed(_("%s: say how many minutes it lasts.") % system.title)
    if tournament.capacity > system.most_entrants:
        words = {"format": system.title, "most": system.most_entrants}
        raise malformed(_("%(format)s: the capacity is at most %(most)d.") % words)


def plan_repeat(tournament: Tournament, *, keep_approval: bool = True) -> None:
    """Safe to run twice. Repeats that an outage covered are skipped."""
    every, organiser = Tournament.PERIODS.get(tournament.repeats), tournament.organiser
    if every is None or Tournament.objects.filter(previous=tournament).exists():
        return
    if organiser and not (organiser.is_active and organiser.is_staff):
        return
    after = max(tournament.starts_at, timezone.now())
    kept = (*PLAN, "organiser", "first_starts_at", "approved_prizes", "is_demo")
    repeat = Tournament(previous=tournament, **{name: getattr(tournament, name) for name in kept})
    repeat.starts_at = next_start(repeat.first_starts_at, every, ZoneInfo(repeat.time_zone), after)
    if not keep_approval:
        repeat.approved_prizes = 0
    repeat.opens_at = _opening_of_repeat(tournament, repeat.starts_at, every)
    _adopt_plan(repeat, None)
    repeat.save(force_insert=True)


def _opening_of_repeat(
    tournament: Tournament, start: datetime, every: timedelta
) -> datetime | None:
    if tournament.opens_at is None:
        return None
    zone, like = ZoneInfo(tournament.time_zone), (tournament.opens_at, tournament.starts_at)
    # This one's opening may have been moved by a skipped hour, and the next must not inherit that.
    if (earlier := tournament.previous) and earlier.opens_at:
        before = (earlier.opens_at, earlier.starts_at)
        if opening_for(tournament.starts_at, before, every, zone) == tournament.opens_at:
            like = before
    return opening_for(start, like, every, zone)


def _adopt_plan(tournament: Tournament, prizes_set_by: Player | None) -> None:
    check_terms(tournament)
    for name, unused in FORMATS_SETTINGS.items():
        if name not in tournament.system.settings:
            setattr(tournament, name, unused)
    if tournament.opens_at and tournament.opens_at >= tournament.starts_at:
        raise malformed(_("Entry must open before the start."))
    if prizes_set_by and prizes_set_by.is_superuser:
        tournament.approved_prizes = tournament.prize_total
    if tournament.status != Tournament.Status.PAUSED:
        is_early = tournament.opens_at and tournament.opens_at > timezone.now()
        tournament.status = Tournament.Status.SCHEDULED if is_early else Tournament.Status.OPEN
    tournament.next_round_at = None if tournament.waits_for_host else tournament.starts_at
    wake(tournament)


def _check_guests_play_for_fun(tournament: Tournament) -> None:
    """Whoever runs an event can take a guest's place, by the code that lets the guest back in."""
    entries = tournament.entries.concerned()
    if not tournament.is_for_fun and entries.filter(player__kind=Player.Kind.GUEST).exists():
        raise Refusal(409, "too_late", _("Guests have entered, so it stays free and unrated."))


def _changes_how_often_it_pays(tournament: Tournament, changes: Mapping[str, Any]) -> bool:
    is_repeating = tournament.repeats != Tournament.Repeats.NEVER
    return is_repeating and not changes.keys().isdisjoint(["repeats", "starts_at"])


def _check_may_change(tournament: Tournament, changes: Mapping[str, Any]) -> None:
    if not set(changes) <= set(changeable(tournament)):
        raise Refusal(409, "too_late", _("The event has moved on, and that is now fixed."))
    entries = tournament.entries.counted()
    if changes.get("capacity", tournament.capacity) < (entered := entries.taking_room().count()):
        raise Refusal(409, "too_late", _("%d players have entered already.") % entered)
    is_cut = sum(changes.get("prizes", tournament.prizes)) < tournament.prize_total
    if is_cut and entries.exclude(fee_key="").exists():
        raise Refusal(409, "too_late", _("Players have paid to enter, so prizes can only grow."))
