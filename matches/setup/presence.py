"""Who is still at an open table. Nobody should join a live one only to find it deserted.

A player is there while they read the challenge, which its page does by itself. At a slow table, and
at one that isn't listed, nobody is expected to stay, and `Place.seen_at` is empty.
"""

from collections.abc import Collection, Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.suspensions import is_suspended
from common.db.locks import locked
from matches.models import Challenge, Place

NOTED_EVERY = timedelta(seconds=10)
# A tab in the background may be woken only once a minute.
AWAY_AFTER = timedelta(seconds=75)
DESERTED_AFTER = timedelta(minutes=30)
TIDIED_AT_ONCE = 200


def away_for(span: timedelta = AWAY_AFTER) -> Q:
    """Of places. An agent need not read the challenge, if it polls or has a callback."""
    since = timezone.now() - span
    polls = Q(player__agent__last_reachable_at__gt=since)
    has_callback = Q(player__agent__callback_url__gt="")
    return Q(seen_at__lte=since) & ~(polls | has_callback)


def is_away(place: Place) -> bool:
    """As `away_for` has it."""
    player, since = place.player, timezone.now() - AWAY_AFTER
    if player is None or place.seen_at is None or place.seen_at > since:
        return False
    heard_at = player.agent.last_reachable_at if player.is_agent else None
    return not (player.has_callback or (heard_at and heard_at > since))


def is_missing() -> Q:
    """Of places, whose player the table can't start with."""
    return away_for() | is_suspended("player__") | Q(player__is_active=False)


def sit_down(challenge: Challenge, place: Place) -> None:
    """For a place that has just been accepted. The caller saves it."""
    if challenge.listed_as == Challenge.Pace.LIVE and place.player and not place.player.is_bot:
        place.seen_at = timezone.now()


def note_reader(challenge: Challenge, reader: Player | None) -> None:
    """Writes only now and then, however often they read."""
    now = timezone.now()
    for place in challenge.places.all():
        if place.seen_at and place.player == reader and abs(now - place.seen_at) > NOTED_EVERY:
            place.seen_at = now
            still_seated = Place.objects.filter(pk=place.pk, player=reader, seen_at__isnull=False)
            still_seated.update(seen_at=now)


def leave_other_tables(players: Collection[Player]) -> None:
    """Once their live game begins, a person is away from other tables until they look again."""
    people = [player for player in players if player.is_human]
    away_since = timezone.now() - AWAY_AFTER
    theirs = _at_open_tables().filter(player__in=people, seen_at__gt=away_since)
    # One that is locked belongs to a table that is starting, and waiting for it could deadlock.
    free = list(locked(theirs, skip_taken=True).values_list("pk", flat=True))
    Place.objects.filter(pk__in=free).update(seen_at=away_since)


def free_seats_of_the_missing(challenge: Challenge, places: Sequence[Place]) -> None:
    """At a locked open table. Its host and whoever was named keep theirs."""
    joined = [place for place in places if place.by_link]
    if not (challenge.is_listed and joined):
        return
    missing = set(challenge.places.filter(is_missing()).values_list("pk", flat=True))
    for place in joined:
        if place.pk in missing:
            place.vacate()


def tidy_tables() -> None:
    """Frees the seats of the missing, and lets a live table lapse once its host is long gone."""
    deserted = _at_open_tables().filter(away_for(DESERTED_AFTER), by_link=False)
    held_up = _at_open_tables().filter(is_missing(), by_link=True)
    for challenge_id in _challenges_of(deserted) | _challenges_of(held_up):
        with transaction.atomic():
            still_open = Challenge.objects.still_open().filter(pk=challenge_id)
            for challenge in locked(still_open):
                free_seats_of_the_missing(challenge, list(challenge.places.all()))
                if deserted.filter(challenge=challenge).exists():
                    still_open.update(expires_at=timezone.now())


def _at_open_tables() -> QuerySet[Place]:
    return Place.objects.filter(challenge__in=Challenge.objects.listed().values("pk"))


def _challenges_of(places: QuerySet[Place]) -> set[str]:
    return set(places.values_list("challenge", flat=True)[:TIDIED_AT_ONCE])
