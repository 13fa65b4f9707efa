"""What a game's page needs in order to offer a review, and a try from one of its positions."""

from typing import Any

from django.templatetags.static import static

import engine
from matches.models import Review
from matches.play.snapshots import Snapshot

USUAL_LEVEL = "level-4"


def review_tools(snapshot: Snapshot) -> dict[str, Any]:
    """Empty unless it is a game of two. A try is offered against the game's own level, if any."""
    if len(snapshot.seats) != 2:
        return {}
    name, game = snapshot.series.game_name, snapshot.game
    ratings = engine.level_ratings(engine.form_of(name, snapshot.position.setup.options))
    played = (seat.player.bot_level for seat in snapshot.seats if seat.player.is_level)
    usual = next(played, USUAL_LEVEL)
    return {
        "advice": static(f"{name}/advice.js"),
        "is_asked": game.is_over and Review.objects.filter(game=game).exists(),
        "levels": [
            {"name": level, "rating": str(rating), "is_usual": level == usual}
            for level, rating in ratings.items()
        ],
    }
