"""A whole event of house bots, with this process doing the workers' part."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

import engine
from accounts.models import Player
from accounts.players import free_name
from common.background.due import without_nudges
from matches.bots.exhibitions import play_out
from matches.models import Game, MatchEnded
from matches.setup import listeners
from matches.setup.series import settle_game
from tournaments.changes import changing, find_tournament, wake
from tournaments.entering.imports import enter_free_of_charge
from tournaments.formats import FORMATS, USUAL_FORMAT
from tournaments.models import Pairing, Tournament
from tournaments.planning.plans import create_tournament
from tournaments.running.controls import start_round_now
from tournaments.running.steps import advance

LARGE_FIELD = 16
USUAL_MINUTES = 10
MATCHES_EACH = 5
"""A format that lasts a set time is stopped once its bots have had about so many."""


class Stuck(Exception):
    """The event can't go on by itself: staff have paused or cancelled it."""


class Progress(NamedTuple):
    matches_over: int
    matches_in_all: int


def plan_rehearsal(entrants: int, game: str, **plan: Any) -> Tournament:
    usual: dict[str, Any] = {
        "name": _("Rehearsal for %d") % entrants,
        "description": _("House bots that move at random, to show how an event runs."),
        "playoff_size": 8 if entrants >= LARGE_FIELD else 4,
    }
    if FORMATS[plan.get("format", USUAL_FORMAT)].is_continuous:
        usual["minutes"] = USUAL_MINUTES
    bots = _bots(entrants)
    with without_nudges():
        tournament = create_tournament(
            None,
            game_name=game,
            audience=Tournament.Audience.HOUSE_BOTS,
            rated=False,
            capacity=entrants,
            break_seconds=0,
            # Not yet: a server on this database would cancel it for want of entrants.
            starts_at=timezone.now() + timedelta(minutes=10),
            is_demo=True,
            **usual | plan,
        )
        enter_free_of_charge(tournament.pk, bots, None)
        start_round_now(tournament.pk, None, 1)
    return tournament


def play_through(tournament: Tournament) -> Iterator[Progress]:
    """Yields after each match. A server may do any of these steps first: all are safe twice."""
    in_all = tournament.outlook(tournament.capacity).matches_in_all
    is_timed = tournament.system.is_continuous
    in_all = in_all or tournament.capacity // 2 * MATCHES_EACH
    pairings = Pairing.objects.filter(round__tournament=tournament, b__isnull=False)
    while (status := find_tournament(tournament.pk).status) != Tournament.Status.FINISHED:
        if status in (Tournament.Status.PAUSED, Tournament.Status.CANCELLED):
            raise Stuck(f"The rehearsal was {status}.")
        take_due_steps(tournament)
        over = pairings.exclude(result="").count()
        started = pairings.unfinished().filter(series__isnull=False).order_by("board")
        for series_id in list(started.values_list("series", flat=True)):
            with without_nudges():
                _play_match(series_id)
            over += 1
            yield Progress(over, in_all)
        if is_timed and over >= in_all:
            _stop_the_clock(tournament)


def take_due_steps(tournament: Tournament) -> None:
    with without_nudges():
        while advance(tournament.pk):
            pass


def _stop_the_clock(tournament: Tournament) -> None:
    with without_nudges(), changing(tournament.pk) as event:
        if not event.time_is_up:
            event.ends_at = timezone.now()
            wake(event)


def _play_match(series_id: str) -> None:
    games = Game.objects.filter(series=series_id).values_list("pk", flat=True)
    played = None
    while (game_id := games.latest("number")) != played:
        play_out(game_id)
        settle_game(game_id)
        played = game_id
    for ending_id in MatchEnded.objects.filter(series=series_id).values_list("pk", flat=True):
        listeners.pass_on(ending_id)


def _bots(count: int) -> list[Player]:
    """Those of earlier rehearsals play again."""
    level = engine.BOT_LEVELS[0]
    fields: dict[str, Any] = {"kind": Player.Kind.BOT, "bot_level": level, "is_demo": True}
    bots = list(Player.objects.filter(**fields, is_active=True).order_by("date_joined")[:count])
    for number in range(len(bots) + 1, count + 1):
        bots.append(Player.objects.create_user(free_name(f"{level.title()}Bot{number}"), **fields))
    return bots
