"""“Find me a slow game”: a seat at somebody's open table, or else a table that waits for one."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Abs, Coalesce

from accounts.models import Player
from common.db.locks import lock_named, locked
from common.errors import Refusal
from matches.models import Challenge
from matches.setup.challenges import accept_challenge, issue_challenge
from matches.setup.eligibility import check_may_play
from matches.setup.entrants import entrant_asking
from matches.setup.named_clocks import USUAL_SLOW_CLOCK
from matches.setup.open_tables import open_tables
from matches.setup.terms import Proposal, agree_terms
from ratings.models import Rating
from ratings.pools import Pool
from ratings.scoring import elo
from ratings.summaries import rating_in

TABLES_TRIED = 5


@transaction.atomic
def find_slow_game(player: Player, pool: Pool, given: Mapping[str, Any]) -> Challenge:
    """Started, or still open. `given` may hold the player's picks. Asking again keeps the table."""
    check_may_play(player, asker=player)
    seeker = entrant_asking(player, pool.rules, given)
    proposal = Proposal(pool.rules.name, options=pool.options, rated=not player.is_guest)
    proposal = proposal.with_clock(USUAL_SLOW_CLOCK.control)
    same_terms = _on_terms_of(proposal)
    # Two who asked at once would each open a table, and wait a week beside the other's.
    lock_named(f"slow-game:{pool.key}")
    if own := locked(Challenge.objects.listed().filter(same_terms, challenger=player)).first():
        own.places.filter(player=player).update(picks=seeker.picks)
        return own
    for table in _nearest_first(player, pool, open_tables(player).filter(same_terms)):
        with suppress(Refusal):  # Somebody took it from the list just now, or its host can't play.
            return accept_challenge(player, table.pk, given)
    return issue_challenge(seeker, [], proposal, listed=True)


def _on_terms_of(proposal: Proposal) -> Q:
    terms = agree_terms(proposal, Challenge.Kind.CHALLENGE)
    del terms["prices"], terms["wait_for_all"]
    return Q(**terms, prices__isnull=True)


def _nearest_first(player: Player, pool: Pool, tables: QuerySet[Challenge]) -> QuerySet[Challenge]:
    """By rating, and then the longest wait. Two players of one owner never meet."""
    own = rating_in(player, pool.key)
    hosts = Rating.objects.filter(player=OuterRef("challenger"), pool=pool.key, is_retired=False)
    distance = Abs(Coalesce(Subquery(hosts.values("value")), elo.START) - own.value)
    owner = player.controller_id
    others = tables.exclude(Q(challenger=owner) | Q(challenger__owner=owner))
    return others.order_by(distance, "created_at")[:TABLES_TRIED]
