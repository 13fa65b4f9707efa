"""Once a second: drop those who have gone, and seat those who fit. Safe to run twice at once."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.blocks import blocked_pairs
from accounts.players import house_bot
from accounts.suspensions import is_suspended, suspended_one
from common.background import heartbeats
from common.db.locks import locked
from matches.models import Seat, Series
from matches.setup.eligibility import hold_players, may_play
from matches.setup.entrants import bot_facing, entrant_for
from matches.setup.series import drawn_by_lot, start_series
from matches.setup.terms import Entrant, agree_terms
from ratings.ladder.pairing import Seeker, pair_off
from ratings.ladder.queue import drop
from ratings.ladder.terms import proposal_for
from ratings.levels import nearest_level
from ratings.models import Rating, Ticket
from ratings.pools import POOLS, Pool
from ratings.scoring import elo

PERSON_PRESENT_FOR = timedelta(seconds=15)
# A hidden tab may be woken only once a minute, and should find its place still there.
PERSON_DROPPED_AFTER = timedelta(minutes=2)
POLLING_AGENT_DROPPED_AFTER = timedelta(minutes=10)
LEVEL_STEPS_IN_AFTER = timedelta(seconds=15)
MOST_SEEKERS = 2000
MOST_MATCHES_A_SWEEP = 50


def sweep() -> int:
    """Gives the number of matches started."""
    if not Ticket.objects.filter(series=None).exists():
        return 0
    _drop_those_gone()
    waiting = _ready().order_by("waiting_since")[:MOST_SEEKERS]
    tickets = {_seeker(ticket): ticket for ticket in waiting}
    started, paired = 0, set()
    apart = blocked_pairs([ticket.player for ticket in tickets.values()])
    for pair in pair_off(list(tickets), apart):
        started += _seat([tickets[seeker] for seeker in pair])
        paired |= {seeker.player for seeker in pair}
        if started == MOST_MATCHES_A_SWEEP:
            return started
    for seeker, ticket in tickets.items():
        if started == MOST_MATCHES_A_SWEEP:
            break
        if seeker.player not in paired and _is_due_a_level(ticket):
            started += seat_with_level(ticket)
    return started


@transaction.atomic
def seat_with_level(planned: Ticket) -> bool:
    """Against the level nearest their rating. False unless they still want one, and are due it."""
    tickets = _hold([planned])
    if not (tickets and _is_due_a_level(ticket := tickets[0])):
        return False
    pool, entrant = POOLS[ticket.pool], entrant_for(ticket.player, ticket.picks)
    level = house_bot(nearest_level(pool.key, vars(ticket)["rating"]).name)
    _start(pool, tickets, [entrant, bot_facing(entrant, level, pool.rules)])
    return True


def _is_due_a_level(ticket: Ticket) -> bool:
    has_waited = timezone.now() - ticket.waiting_since >= LEVEL_STEPS_IN_AFTER
    return ticket.takes_bots and has_waited and _still_plays(ticket)


def _still_plays(ticket: Ticket) -> bool:
    player = ticket.player
    return not player.is_agent or player.agent.plays(POOLS[ticket.pool].rules.name)


def _drop_those_gone() -> None:
    # Nobody can ask or poll while the site is down, so an outage must be taken off first.
    now = min(timezone.now(), heartbeats.last_beat(heartbeats.ACCOUNTED) or timezone.now())
    long_ago = now - POLLING_AGENT_DROPPED_AFTER
    stopped_polling = Q(player__agent__callback_url="", waiting_since__lt=long_ago) & (
        Q(player__agent__last_reachable_at__lt=long_ago) | Q(player__agent__last_reachable_at=None)
    )
    gone = Ticket.objects.filter(
        Q(asked_at__lt=now - PERSON_DROPPED_AFTER)
        | stopped_polling
        | Q(player__is_active=False)
        | is_suspended("player__"),
        series=None,
    )
    if gone.exists():
        with transaction.atomic():
            for ticket in locked(gone.select_related("player__owner")):
                drop(ticket, "suspended" if suspended_one(ticket.player) else "silent")


def _ready() -> QuerySet[Ticket]:
    """Waiting, present, in no ladder match, and with room for a game."""
    seats = Seat.objects.in_play().filter(player=OuterRef("player"))
    games = seats.order_by().values("player").annotate(count=Count("game", distinct=True))
    rating = Rating.objects.filter(
        player=OuterRef("player"), pool=OuterRef("pool"), is_retired=False
    )
    return (
        Ticket.objects.filter(series=None, pool__in=POOLS)
        .filter(
            Q(asked_at__gte=timezone.now() - PERSON_PRESENT_FOR)
            | Q(player__agent__max_games__gt=Coalesce(Subquery(games.values("count")), 0)),
            ~Exists(seats.filter(game__series__kind=Series.Kind.LADDER)),
            ~Exists(Ticket.objects.filter(player=OuterRef("player"), series__isnull=False)),
        )
        .annotate(rating=Coalesce(Subquery(rating.values("value")), elo.START))
        .select_related("player__agent")
    )


def _seeker(ticket: Ticket) -> Seeker:
    player = ticket.player
    # Guests have no rating, so they wait apart; as does an agent that has given this game up.
    apart = "guests" if player.is_guest else "" if _still_plays(ticket) else player.pk
    return Seeker(
        player=player.pk,
        owner=player.controller_id,
        queue=f"{ticket.pool}:{ticket.is_slow}:{apart}",
        rating=vars(ticket)["rating"],
        waited_seconds=(timezone.now() - ticket.waiting_since).total_seconds(),
        last_opponent=ticket.last_opponent_id,
    )


@transaction.atomic
def _seat(planned: Sequence[Ticket]) -> bool:
    tickets = _hold(planned)
    players = [ticket.player for ticket in tickets]
    if len({player.controller_id for player in players}) < 2 or blocked_pairs(players):
        return False
    entrants = [entrant_for(ticket.player, ticket.picks) for ticket in tickets]
    _start(POOLS[planned[0].pool], tickets, entrants)
    return True


def _hold(planned: Sequence[Ticket]) -> list[Ticket]:
    """Those that are still ready. The plan was made without locks, so it is checked under them."""
    ids = [ticket.pk for ticket in planned]
    # An agent's row guards its number of games, against challenges too. A person has one ticket.
    players = hold_players(ticket.player_id for ticket in planned)
    list(locked(Ticket.objects.filter(pk__in=ids)).values("pk"))
    tickets = list(_ready().filter(pk__in=ids, pool=planned[0].pool, is_slow=planned[0].is_slow))
    return tickets if all(map(may_play, players.values())) else []


def _start(pool: Pool, tickets: Sequence[Ticket], entrants: Sequence[Entrant]) -> None:
    players = (entrant.player for entrant in entrants)
    proposal = proposal_for(pool, *players, is_slow=tickets[0].is_slow)
    terms = agree_terms(proposal, Series.Kind.LADDER)
    series = start_series(drawn_by_lot(entrants), **terms).series
    Ticket.objects.filter(pk__in=[ticket.pk for ticket in tickets]).update(series=series)
