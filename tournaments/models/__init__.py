from tournaments.models.act import Act
from tournaments.models.announcement import Announcement
from tournaments.models.entry import Entry, draw_lot
from tournaments.models.prize import Prize
from tournaments.models.rounds import Pairing, Round
from tournaments.models.tournament import (
    FEWEST_ENTRANTS,
    LONGEST_BREAK_SECONDS,
    MAP_OPTION,
    MOST_CREDITS,
    MOST_ENTRANTS,
    MOST_MINUTES,
    MOST_PRIZES,
    MOST_ROUNDS,
    Tournament,
)
from tournaments.models.viewing import Viewer, ViewingLink

__all__ = [
    "FEWEST_ENTRANTS",
    "LONGEST_BREAK_SECONDS",
    "MAP_OPTION",
    "MOST_CREDITS",
    "MOST_ENTRANTS",
    "MOST_MINUTES",
    "MOST_PRIZES",
    "MOST_ROUNDS",
    "Act",
    "Announcement",
    "Entry",
    "Pairing",
    "Prize",
    "Round",
    "Tournament",
    "Viewer",
    "ViewingLink",
    "draw_lot",
]
