"""How the API describes games and challenges."""

from matches.schema.challenges import CHALLENGES
from matches.schema.games import PLAYING, PRACTICE, WATCHING

ROUTES = {
    "Practice": PRACTICE,
    "Playing": PLAYING,
    "Challenges": CHALLENGES,
    "Watching": WATCHING,
}
