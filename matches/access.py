"""Who may see a game. Whatever shows one, or counts it, asks here before it reads any cache."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Refusal, not_found
from matches.models import Game, Seat

PRIVATE = Q(pk__in=[])
"""The games that only their players, those players' owners and staff may see. There are none.

It must not change during a game's life: tallies and open streams don't ask again.
"""


def visible_to(viewer: Player | None) -> QuerySet[Game]:
    """None is a stranger, and also the viewer of whatever is made once for everybody."""
    if viewer is None:
        return Game.objects.exclude(PRIVATE)
    if viewer.is_staff:
        return Game.objects.all()
    theirs = Seat.objects.filter(Q(player=viewer) | Q(player__owner=viewer), game=OuterRef("pk"))
    return Game.objects.filter(~PRIVATE | Exists(theirs))


def is_private(game_id: str) -> bool:
    return Game.objects.filter(PRIVATE, pk=game_id).exists()


def check_visible(viewer: Player | None, game_id: str) -> None:
    """A hidden game is refused in the same words as one that never was."""
    if is_private(game_id) and not visible_to(viewer).filter(pk=game_id).exists():
        raise no_such_game()


def find_game(viewer: Player | None, game_id: str) -> Game:
    """Without its state. `snapshots.access_game` gives the whole game."""
    game = visible_to(viewer).defer("state").select_related("series").filter(pk=game_id).first()
    if game is None:
        raise no_such_game()
    return game


def no_such_game() -> Refusal:
    return not_found(_("There is no such game."))
