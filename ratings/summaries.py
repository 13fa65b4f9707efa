"""A player's ratings, as the API and the game's seats show them."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from accounts.models import Player
from matches.models import Seat, Series
from ratings.levels import fixed_rating
from ratings.models import Figures, Rating
from ratings.pools import pool_of
from ratings.shapes import RatingFigures


def live_ratings(player: Player) -> QuerySet[Rating]:
    return Rating.objects.filter(player=player, is_retired=False)


def rating_in(player: Player, pool: str) -> Rating:
    """An unsaved one, at the start, if they have none."""
    return live_ratings(player).filter(pool=pool).first() or Rating()


def ratings_of(player: Player) -> dict[str, RatingFigures]:
    """By game, for those in which the player has a rated match."""
    played = live_ratings(player).filter(matches__gt=0).order_by("pool")
    return {rating.pool: figures_as_json(rating) for rating in played}


def figures_as_json(figures: Figures) -> RatingFigures:
    low, high = figures.interval or (None, None)
    return {
        "rating": figures.shown,
        "low": low,
        "high": high,
        "provisional": figures.is_provisional,
        "matches": figures.matches,
        "league": figures.league.key if figures.league else None,
        "placementsLeft": figures.placements_left,
        "won": figures.won,
        "drawn": figures.drawn,
        "lost": figures.lost,
    }


def note_ratings(series: Series, seats: Sequence[Seat], **_signal: Any) -> None:
    """In an unrated game, a player with no rating is shown without one."""
    pool = pool_of(series).key
    # The levels were measured in games of two.
    for seat in seats if series.rated or len(seats) == 2 else ():
        if seat.player.is_level:
            seat.rating = fixed_rating(seat.player, pool)
    if series.is_practice:
        return
    theirs = Rating.objects.filter(
        player__in=[seat.player_id for seat in seats], pool=pool, is_retired=False
    )
    by_player = {rating.player_id: rating for rating in theirs}
    for seat in seats:
        rating = by_player.get(seat.player_id) or Rating()
        if (series.rated or rating.matches) and not seat.player.is_level:
            seat.rating, seat.is_provisional = rating.shown, rating.is_provisional
