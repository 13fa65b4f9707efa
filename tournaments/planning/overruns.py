"""What a host is told before the start, when more have come than the minutes can hold."""

from math import ceil

from django.utils.translation import gettext as _

from tournaments.models import FEWEST_ENTRANTS, Tournament
from tournaments.rules import timetable


def time_warning(event: Tournament, entrants: int) -> str:
    """It goes by the clock's own rules, and takes no guess at how fast anybody plays."""
    if not (event.is_coming and event.minutes) or event.system.is_continuous:
        return ""
    outlook, shortest = event.outlook(entrants), event.shortest_round
    room = timetable.rounds_that_fit(60 * event.minutes, shortest, event.break_seconds)
    room = max(room, 1)  # The first round always starts.
    if entrants < FEWEST_ENTRANTS or outlook.rounds <= room:
        return ""
    figures = {"entrants": entrants, "rounds": outlook.rounds, "room": room}
    if outlook.table_rounds:
        return (
            _(
                "With %(entrants)d entrants, there may be time for only %(room)d of its %(rounds)d "
                "rounds. It ends on time, and the table gives the places."
            )
            % figures
        )
    # The event's own shortest round is cut to its minutes, and would grow with them.
    usual = timetable.shortest_round(event.time_control.longest_turn, has_bans=event.map_bans)
    needed = timetable.least_time(outlook.rounds, usual, event.break_seconds)
    return _(
        "With %(entrants)d entrants, there may be time for only %(room)d of its %(rounds)d rounds. "
        "Those still in at the end share first place. To be sure of a final, allow %(needed)d "
        "minutes, or more if games are to be played out."
    ) % (figures | {"needed": ceil(needed / 60)})
