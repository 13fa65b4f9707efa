"""Who may see a game. Whatever shows one, or counts it, asks here before it reads any cache.

A series is private or public for life, so tallies never have to ask again.
"""

from collections.abc import Callable

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.lookups import IsNull
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Refusal, not_found
from matches.models import Challenge, Game, Seat

PUBLIC = Q(series__is_private=False)

further_audiences: list[Callable[[Player], Q]] = []
"""Each gives the private games that a later app lets this viewer see, such as an event's."""


def visible_to(viewer: Player | None) -> QuerySet[Game]:
    """None is a stranger, and also the viewer of whatever is made once for everybody."""
    if viewer is None:
        return Game.objects.filter(PUBLIC)
    if viewer.is_staff:
        return Game.objects.all()
    theirs = Seat.objects.filter(Q(player=viewer) | Q(player__owner=viewer), game=OuterRef("pk"))
    # For an EXISTS here, PostgreSQL would read every seat of the site once it met a private game.
    allowed = PUBLIC | Q(IsNull(Subquery(theirs.order_by().values("pk")[:1]), False))
    for audience in further_audiences:
        allowed |= audience(viewer)
    return Game.objects.filter(allowed)


def games_at(seats: QuerySet[Seat], of: Player, viewer: Player | None) -> QuerySet[Game]:
    """Players see all their own games, which spares their pages a query that is slow to build."""
    games = Game.objects.all() if viewer == of else visible_to(viewer)
    return games.filter(pk__in=seats.filter(player=of).values("game"))


def check_visible(viewer: Player | None, game_id: str) -> None:
    """A hidden game is refused in the same words as one that never was."""
    if not visible_to(viewer).filter(pk=game_id).exists():
        raise no_such_game()


def find_game(viewer: Player | None, game_id: str) -> Game:
    """Without its state. `snapshots.access_game` gives the whole game."""
    game = visible_to(viewer).defer("state").select_related("series").filter(pk=game_id).first()
    if game is None:
        raise no_such_game()
    return game


def may_see_challenge(viewer: Player | None, challenge: Challenge) -> bool:
    """While a private one has a free seat, its address is the invitation."""
    if not challenge.is_private or (viewer and viewer.is_staff):
        return True
    players = [place.player for place in challenge.places.all()]
    return any(
        each is None or (viewer and viewer.pk in (each.pk, each.owner_id)) for each in players
    )


def no_such_game() -> Refusal:
    return not_found(_("There is no such game."))
