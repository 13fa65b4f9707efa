"""A challenge or an open table as one line of a list."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from django.db.models import Count, Exists, OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from accounts.models import Player
from common.db.paging import Page, page_of
from common.db.prepared import Lookup
from matches.listings import NEWEST_FIRST
from matches.models import Challenge, Place
from matches.pages.wording import control_in_words, series_in_words
from matches.setup.open_tables import open_tables

TABLES_SHOWN = 8


@dataclass(frozen=True)
class ChallengeRow:
    challenge: Challenge
    seats_taken: int

    @property
    def has_open_seat(self) -> bool:
        return self.seats_taken < self.challenge.players

    @property
    def summary(self) -> str:
        challenge = self.challenge
        words = [_(challenge.form_title), control_in_words(challenge.time_control)]
        if challenge.best_of > 1:
            words.append(series_in_words(challenge.best_of))
        if challenge.rated:
            words.append(_("Rated"))
        if challenge.prices is not None:
            words.append(_("Paid specials"))
        if challenge.players > 2:
            seats = {"taken": self.seats_taken, "seats": challenge.players}
            words.append(_("%(taken)d of %(seats)d seats taken") % seats)
        return " · ".join(words)


@dataclass(frozen=True)
class OwnChallengeRow(ChallengeRow):
    others: list[Player]
    awaits_player: bool


def own_challenge_rows(player: Player, most: int) -> list[OwnChallengeRow]:
    """Of the newest, those that await the player's answer come first."""
    by_challenge = defaultdict[Challenge, list[Place]](list)
    for place in _places_at_newest(most)(player.pk):
        by_challenge[place.challenge].append(place)
    rows = [
        OwnChallengeRow(
            challenge,
            seats_taken=len(places),
            others=[each.player for each in places if each.player and each.player != player],
            awaits_player=any(each.player == player and not each.accepted for each in places),
        )
        for challenge, places in by_challenge.items()
        if challenge.status_now == Challenge.Status.OPEN
    ]
    return sorted(rows, key=lambda row: (row.awaits_player, row.challenge.created_at), reverse=True)


@cache
def _places_at_newest(challenges: int) -> Lookup[Place]:
    """By a player's id, the taken places of their challenges. One may just have lapsed."""

    def query_for(player_id: str) -> QuerySet[Place]:
        theirs = Place.objects.filter(player=player_id, challenge=OuterRef("pk"))
        unclosed = Challenge.objects.filter(Exists(theirs), status=Challenge.Status.OPEN)
        newest = unclosed.order_by("-created_at").values("pk")[:challenges]
        taken = Place.objects.filter(challenge__in=newest, player__isnull=False)
        return taken.select_related("challenge__challenger", "player")

    return Lookup(query_for)


def table_page(viewer: Player | None, cursor: str | None = None) -> Page[ChallengeRow]:
    """Without those that the viewer is at, which are among their own challenges."""
    # The query below is slow to build, and often no table is open.
    if not (cursor or Challenge.objects.listed().exists()):
        return Page([], None, is_later_page=False)
    taken = Place.objects.filter(challenge=OuterRef("pk"), player__isnull=False).order_by()
    count = Subquery(taken.values("challenge").annotate(count=Count("pk")).values("count"))
    tables = open_tables(viewer).select_related("challenger").annotate(seats_taken=count)
    if viewer:
        tables = tables.exclude(places__player=viewer)
    page = page_of(tables, cursor, by=NEWEST_FIRST, size=TABLES_SHOWN)
    return page.shown_as(lambda table: ChallengeRow(table, vars(table)["seats_taken"]))
