"""A league is a band of ratings, for those who have played their placement matches."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

PLACEMENT_MATCHES = 5


class League(NamedTuple):
    key: str
    title: StrOrPromise
    floor: int


LEAGUES = (
    League("bronze", _("Bronze"), 0),
    League("silver", _("Silver"), 1450),
    League("gold", _("Gold"), 1550),
    League("platinum", _("Platinum"), 1650),
    League("diamond", _("Diamond"), 1750),
    League("master", _("Master"), 1900),
    League("grandmaster", _("Grandmaster"), 2050),
)
BY_KEY = {league.key: league for league in LEAGUES}


def league_of(rating: float, ladder_matches: int) -> League | None:
    if ladder_matches < PLACEMENT_MATCHES:
        return None
    return next((each for each in reversed(LEAGUES) if round(rating) >= each.floor), LEAGUES[0])


def league_above(league: League) -> League | None:
    return next((each for each in LEAGUES if each.floor > league.floor), None)
