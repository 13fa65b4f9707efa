"""From an open event to its first round. The caller holds the event's lock."""

from datetime import datetime, timedelta
from itertools import islice
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from accounts.models import Agent
from matches.models import Seat, Series
from matches.setup.eligibility import may_play
from tournaments.entering import check_in
from tournaments.entering.entries import room_in
from tournaments.entering.notices import tell
from tournaments.entering.waiting_list import close_list
from tournaments.models import FEWEST_ENTRANTS, Entry, Tournament
from tournaments.planning.plans import plan_repeat
from tournaments.running.cancellation import call_off
from tournaments.running.playoff import seed_playoff

WARNING = timedelta(seconds=60)
WAITS_FOR_HOST = timedelta(days=30)
LATELY = timedelta(hours=24)


def wait_for_start(tournament: Tournament, now: datetime) -> datetime:
    """Returns when to look again."""
    if tournament.waits_for_host:
        if now < tournament.created_at + WAITS_FOR_HOST:
            return tournament.created_at + WAITS_FOR_HOST
        call_off(tournament, _("Its host did not start it within %d days.") % WAITS_FOR_HOST.days)
        return now
    if now < tournament.starts_at - WARNING:
        return tournament.starts_at - WARNING
    if now < tournament.starts_at:
        _tell_entrants(tournament)
        return tournament.starts_at
    plan_repeat(tournament)
    if check_in.drop_absent(tournament):
        return now  # The waiting list moves up before the next look.
    close_list(tournament)
    _enter_willing_agents(tournament, now)
    entrants = tournament.entries.active().count()
    if entrants < FEWEST_ENTRANTS:
        call_off(tournament, _("Too few players entered."))
        return now
    _tell_entrants(tournament)
    tournament.table_rounds = tournament.outlook(entrants).table_rounds
    tournament.rules_version = tournament.rules.version
    if tournament.minutes:
        tournament.ends_at = now + timedelta(minutes=tournament.minutes)
    has_table = tournament.table_rounds > 0
    tournament.status = tournament.system.status if has_table else Tournament.Status.PLAYOFF
    seed_playoff(tournament)
    return now


def _tell_entrants(tournament: Tournament) -> None:
    untold = tournament.entries.active().filter(told_of_start=False).select_related("player")
    tell(untold, tournament, "tournament_starting", startsAt=tournament.starts_at)
    untold.update(told_of_start=True)


def _enter_willing_agents(tournament: Tournament, now: datetime) -> None:
    """Only at the start, so that they take no place from anyone who asks for one."""
    for_agents = tournament.audience in (Tournament.Audience.AGENTS, Tournament.Audience.BOTH)
    if tournament.fee or tournament.entry_code or tournament.is_private or not for_agents:
        return
    silent_since_a_no_show = Entry.objects.filter(
        player=OuterRef("pk"),
        status=Entry.Status.NO_SHOW,
        changed_at__gt=OuterRef("last_reachable_at"),
    )
    # An event under way counts as one game, in its breaks too: its next round won't wait.
    seats = Seat.objects.in_play().exclude(game__series__kind=Series.Kind.EVENT)
    running = Tournament.objects.filter(
        Q(status__in=Tournament.RUNNING) | Q(paused_from__in=Tournament.RUNNING)
    ).not_over()
    events = Entry.objects.filter(tournament__in=running).active()
    lately = check_in.OPENS_BEFORE if tournament.check_in else LATELY
    willing = (
        Agent.objects.filter(auto_join=True)
        .filter(Q(player__made_for_event="") | Q(player__owner__isnull=False))
        .filter(~Exists(silent_since_a_no_show), last_reachable_at__gte=now - lately)
        .exclude(player__entries__tournament=tournament)
        .filter(max_games__gt=_count_of(seats, "game") + _count_of(events, "pk"))
        .select_related("player__owner")
        .order_by("-last_reachable_at")
    )
    agents = (
        agent
        for agent in willing
        if agent.plays(tournament.game_name) and may_play(agent.player, needs_room=False)
    )
    Entry.objects.bulk_create(
        Entry(tournament=tournament, player_id=agent.pk)
        for agent in islice(agents, room_in(tournament))
    )


def _count_of(rows: QuerySet[Any], field: str) -> Coalesce:
    """For each agent of the outer query, among its own rows."""
    own = rows.filter(player=OuterRef("pk")).order_by().values("player")
    return Coalesce(Subquery(own.annotate(count=Count(field, distinct=True)).values("count")), 0)
