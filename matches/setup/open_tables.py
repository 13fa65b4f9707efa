"""Open tables: challenges that are listed for anybody to join."""

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext as _

from accounts.blocks import kept_from
from accounts.models import Player
from common.errors import malformed
from matches import limits
from matches.models import Challenge, Place, Seat
from matches.setup.presence import is_missing
from matches.setup.terms import Proposal


def open_tables(viewer: Player | None) -> QuerySet[Challenge]:
    """Those with a free seat, and with nobody at them who would stop this viewer's game."""
    seats = Seat.objects.in_play().filter(player=OuterRef("player")).order_by()
    games = seats.values("player").annotate(count=Count("game", distinct=True)).values("count")
    has_no_room = Q(player__agent__max_games__lte=Subquery(games))
    # A missing player who came by the list loses their seat to the next to join.
    is_in_the_way = (Q(by_link=False) & is_missing()) | has_no_room
    if viewer:
        is_in_the_way |= Q(player__in=kept_from(viewer))
    places = Place.objects.filter(challenge=OuterRef("pk"))
    return Challenge.objects.listed().filter(
        Exists(places.filter(player=None)), ~Exists(places.filter(is_in_the_way))
    )


def check_may_list(host: Player, proposal: Proposal, open_seats: int) -> None:
    if proposal.is_private:
        raise malformed(_("listed: a private game is never listed."))
    if not open_seats:
        raise malformed(_("listed: a table needs a seat that `opponents` leaves open."))
    owner = host.controller_id
    listed = Challenge.objects.listed().filter(Q(challenger=owner) | Q(challenger__owner=owner))
    message = _("You have %(most)d open tables. Withdraw one first.")
    limits.check_cap(listed.count(), limits.MOST_OPEN_TABLES, "too_many_challenges", message)
