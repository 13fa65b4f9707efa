"""Challenges by name or by link, and rematches."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.notices import notify
from common.db.locks import locked
from common.errors import Refusal, malformed, not_found
from common.web import rate_limits
from matches import limits
from matches.access import may_see_challenge
from matches.models import Challenge, Place, Series
from matches.play.snapshots import Snapshot, read_snapshot
from matches.setup import presence
from matches.setup.eligibility import check_may_meet, check_may_play, hold_players, may_play
from matches.setup.entrants import entrant_asking, entrant_for
from matches.setup.open_tables import check_may_list
from matches.setup.series import drawn_by_lot, settle_game, start_series, with_seats_swapped
from matches.setup.terms import (
    DEFAULT_TURN_SECONDS,
    Entrant,
    Proposal,
    agree_terms,
    profile_options,
)
from wallet.prices import special_prices

LIFETIME = timedelta(days=1)
SLOW_LIFETIME = timedelta(weeks=1)
LAPSES_AT_ONCE = 500


def open_challenges(player: Player) -> QuerySet[Challenge]:
    """Those that the player sent, is asked to, or has accepted."""
    # With `pk__in`, SQLite would read every place that the player has ever had.
    theirs = player.places.filter(challenge=OuterRef("pk"))
    return Challenge.objects.still_open().filter(Exists(theirs))


def with_players(challenges: QuerySet[Challenge]) -> QuerySet[Challenge]:
    places = Prefetch("places", Place.objects.select_related("player__agent"))
    return challenges.select_related("challenger").prefetch_related(places)


def find_challenge(challenge_id: str, *, lock: bool = False) -> Challenge:
    rows = with_players(Challenge.objects.filter(pk=challenge_id))
    challenge = (locked(rows) if lock else rows).first()
    if challenge is None:
        raise _no_such_challenge()
    return challenge


def access_challenge(viewer: Player | None, challenge_id: str, *, lock: bool = False) -> Challenge:
    challenge = find_challenge(challenge_id, lock=lock)
    if not may_see_challenge(viewer, challenge):
        raise _no_such_challenge()
    return challenge


def issue_challenge(
    host: Entrant, opponents: Sequence[Player], proposal: Proposal, *, listed: bool = False
) -> Challenge:
    """House bots accept at once. Seats that `opponents` don't fill are open to anyone."""
    if proposal.turn_seconds is None and proposal.bank_seconds is None:
        proposal = replace(proposal, turn_seconds=DEFAULT_TURN_SECONDS)
    terms = agree_terms(proposal, Challenge.Kind.CHALLENGE)
    people = [host.player, *(player for player in opponents if not player.is_bot)]
    if len(set(people)) < len(people):
        raise malformed(_("opponents: name each player once, and not yourself."))
    if len(opponents) >= proposal.players:
        raise malformed(_("opponents: there are more of them than seats."))
    open_seats = proposal.players - 1 - len(opponents)
    if listed:
        check_may_list(host.player, proposal, open_seats)
        is_slow = proposal.time_control.is_slow
        terms["listed_as"] = Challenge.Pace.SLOW if is_slow else Challenge.Pace.LIVE
    _check_may_challenge(host.player, rated=proposal.rated)
    places = [
        Place(player=host.player, accepted=True, picks=host.picks),
        *(Place(player=player, accepted=player.is_bot) for player in opponents),
        *(Place() for _seat in range(open_seats)),
    ]
    return _open(host.player, places, **terms)


@transaction.atomic
def accept_challenge(player: Player, challenge_id: str, given: Mapping[str, Any]) -> Challenge:
    """The last acceptance starts the match. `given` may hold the player's picks."""
    challenge = access_challenge(player, challenge_id, lock=True)
    places = list(challenge.places.all())
    own = next((place for place in places if place.player_id == player.pk), None)
    if own and own.accepted and challenge.status == Challenge.Status.STARTED:
        return challenge  # A double click.
    _check_is_open(challenge)
    if player == challenge.challenger:
        raise Refusal(409, "own_challenge", _("This is your own challenge. Send its link on."))
    presence.free_seats_of_the_missing(challenge, [each for each in places if each != own])
    place = own or next((place for place in places if place.player is None), None)
    if place is None:
        raise no_seat_at(challenge)
    place.by_link |= place.player is None
    place.player, place.accepted = player, True
    _check_table(challenge, places, asker=player)
    place.picks = {**place.picks, **entrant_asking(player, challenge.rules, given).picks}
    presence.sit_down(challenge, place)
    place.save()
    _start_if_accepted(challenge, places, asker=player)
    return challenge


@transaction.atomic
def decline_challenge(player: Player, challenge_id: str) -> Challenge:
    """Whoever came by the link only gives their seat back, and the challenge stays open."""
    challenge = access_challenge(player, challenge_id, lock=True)
    own = next((place for place in challenge.places.all() if place.player == player), None)
    if own is None or player == challenge.challenger:
        raise not_invited()
    if not own.by_link:
        return _close(challenge, Challenge.Status.DECLINED, by=player)
    _check_is_open(challenge)
    own.vacate()
    return challenge


@transaction.atomic
def withdraw_challenge(player: Player, challenge_id: str) -> Challenge:
    challenge = access_challenge(player, challenge_id, lock=True)
    if player != challenge.challenger:
        raise Refusal(403, "not_your_challenge", _("Only its sender can withdraw a challenge."))
    return _close(challenge, Challenge.Status.WITHDRAWN, by=player)


def leave_challenges_with(player: Player, other: Player) -> None:
    """Those at which the two would meet, themselves or through their agents."""
    others = Place.objects.filter(player__in=[other, *other.agents.all()])
    leave_challenges([player, *player.agents.all()], among=others.values("challenge"))


def leave_challenges(players: Sequence[Player], among: QuerySet[Any] | None = None) -> None:
    """Withdraws, declines or backs out of each that is open. It joins the caller's transaction."""
    theirs = Place.objects.filter(player__in=players).values("challenge")
    if among is not None:
        theirs = theirs.filter(challenge__in=among)
    for challenge in locked(Challenge.objects.filter(pk__in=theirs, status=Challenge.Status.OPEN)):
        if challenge.status_now != Challenge.Status.OPEN:
            continue
        if challenge.challenger in players:
            withdraw_challenge(challenge.challenger, challenge.pk)
            continue
        for player in Player.objects.filter(places__challenge=challenge):
            if player in players:
                challenge = decline_challenge(player, challenge.pk)
            if challenge.status != Challenge.Status.OPEN:
                break


def ask_for_rematch(player: Player, game_id: str) -> Challenge:
    """Offers the same match with seats swapped; or accepts, if an opponent has offered it."""
    ended = read_snapshot(game_id)
    ended.own_seat(player)
    settle_game(game_id)
    _check_may_challenge(player)
    with transaction.atomic():
        series = locked(Series.objects.filter(pk=ended.series.pk)).get()
        if series.finished_at is None:
            raise Refusal(409, "match_in_progress", _("This match isn't over yet."))
        offer = series.rematches.order_by("created_at").last()
        if offer is None or not _still_stands(offer):
            places = _rematch_places(read_snapshot(game_id), player)
            return _open(player, places, **_rematch_terms(series), rematch_of=series)
        if offer.challenger == player:
            return offer
        return accept_challenge(player, offer.pk, {})


@transaction.atomic
def record_lapses() -> None:
    due = Challenge.objects.filter(status=Challenge.Status.OPEN, expires_at__lte=timezone.now())
    for challenge in locked(due)[:LAPSES_AT_ONCE]:
        record_closing(challenge, Challenge.Status.LAPSED)


def record_closing(
    challenge: Challenge, status: Challenge.Status, by: Player | None = None
) -> None:
    """The one way that a locked challenge ends unplayed. All but whoever ended it are told."""
    challenge.status = status
    challenge.save(update_fields=["status"])
    waiting = Player.objects.filter(places__challenge=challenge)
    notify((each for each in waiting if each != by), "challenge_closed", challengeId=challenge.pk)


def _still_stands(offer: Challenge) -> bool:
    """Open, or being played: asking again leads to that game, and not to a second one."""
    if offer.first_game:
        return not offer.first_game.is_over
    return offer.status_now == Challenge.Status.OPEN


def _rematch_terms(series: Series) -> dict[str, Any]:
    """The players arrange it themselves, so it is no part of an event or the ladder."""
    kind = Series.Kind.PRACTICE if series.is_practice else Series.Kind.CHALLENGE
    return series.terms() | {"kind": kind, "prices": series.prices and special_prices()}


def _rematch_places(ended: Snapshot, asker: Player) -> list[Place]:
    options = ended.position.setup.options
    return [
        Place(
            player=seat.player,
            accepted=seat.player == asker or seat.player.is_bot,
            picks={
                option.profile_key: options[option.name][seat.number]
                for option in profile_options(ended.series.rules)
            },
        )
        for seat in with_seats_swapped(ended.seats)
    ]


@transaction.atomic
def _open(challenger: Player, places: list[Place], **fields: Any) -> Challenge:
    challenge = Challenge(challenger=challenger, **fields)
    lifetime = SLOW_LIFETIME if challenge.time_control.is_slow else LIFETIME
    challenge.expires_at = timezone.now() + lifetime
    challenge.save(force_insert=True)
    invited = [place.player for place in places if place.player and not place.accepted]
    _check_table(challenge, places, asker=challenger)
    for place in places:
        place.challenge = challenge
        place.accepted = place.accepted or _accepts_unasked(place.player, challenge.game_name)
        if place.accepted:
            presence.sit_down(challenge, place)
    notify(invited, "challenge", challengeId=challenge.pk)
    _start_if_accepted(challenge, Place.objects.bulk_create(places), asker=challenger)
    return challenge


def _check_table(challenge: Challenge, places: Sequence[Place], asker: Player) -> None:
    """Puts each player in their place as they are now. The others need no room until the start."""
    players = hold_players(place.player_id for place in places)
    for place in places:
        place.player = players.get(place.player_id or "")
    for player in sorted(players.values(), key=lambda each: each != asker):
        check_may_play(player, asker=asker, rated=challenge.rated, needs_room=player == asker)
    check_may_meet(players.values(), asker=asker)


def _accepts_unasked(player: Player | None, game_name: str) -> bool:
    if player is None or not player.is_agent:
        return False
    return player.agent.accept_challenges and player.agent.plays(game_name) and may_play(player)


def _start_if_accepted(challenge: Challenge, places: Sequence[Place], asker: Player) -> None:
    """If somebody has no room by now, the request is refused, and the challenge stays open."""
    entrants = [entrant_for(p.player, p.picks) for p in places if p.player and p.accepted]
    if len(entrants) < len(places):
        return
    for other in {entrant.player for entrant in entrants} - {asker}:
        check_may_play(other, asker=asker)
    seated = entrants if challenge.rematch_of_id else drawn_by_lot(entrants)
    challenge.first_game = start_series(seated, **challenge.terms()).game
    challenge.status = Challenge.Status.STARTED
    challenge.save(update_fields=["first_game", "status"])
    if challenge.time_control.is_live:
        presence.leave_other_tables([entrant.player for entrant in entrants])


def _close(challenge: Challenge, status: Challenge.Status, by: Player) -> Challenge:
    if challenge.status != status:
        _check_is_open(challenge)
        record_closing(challenge, status, by)
    return challenge


def _check_is_open(challenge: Challenge) -> None:
    sentences: dict[str, str] = {
        Challenge.Status.STARTED: _("This challenge has been taken up, and its match has begun."),
        Challenge.Status.DECLINED: _("This challenge was declined."),
        Challenge.Status.WITHDRAWN: _("This challenge was withdrawn."),
        Challenge.Status.LAPSED: _("This challenge has lapsed."),
    }
    if sentence := sentences.get(challenge.status_now):
        raise Refusal(409, "challenge_closed", sentence)


def _check_may_challenge(player: Player, *, rated: bool = False) -> None:
    check_may_play(player, asker=player, rated=rated)
    sent = open_challenges(player).filter(challenger=player).count()
    message = _("You have %(most)d challenges open. Withdraw one first.")
    limits.check_cap(sent, limits.MOST_OPEN_CHALLENGES, "too_many_challenges", message)
    rate_limits.limit(f"challenges:{player.pk}", limits.CHALLENGES)


def _no_such_challenge() -> Refusal:
    return not_found(_("There is no such challenge."))


def no_seat_at(challenge: Challenge) -> Refusal:
    if challenge.is_listed:
        return Refusal(409, "table_full", _("Every seat at this table is taken."))
    return not_invited()


def not_invited() -> Refusal:
    return Refusal(403, "not_invited", _("This challenge is for somebody else."))
