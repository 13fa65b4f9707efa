"""What a notification says, read at the last moment and in the active language."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.blocks import block_between
from matches.models import Challenge, Seat
from matches.play.snapshots import Snapshot, read_snapshot
from notifications import looking
from notifications.delivery.timing import falls_due
from notifications.models import BEFORE_ANY_TURN, Kind, Notification
from tournaments.entering.check_in import must_check_in
from tournaments.models import Entry, Pairing
from tournaments.pages.wording import round_name

# For a game in which no clock is running.
_USUAL_LIFE = timedelta(days=1)
_LOOK_AGAIN_IN = timedelta(seconds=5)


@dataclass(frozen=True, kw_only=True)
class News:
    title: str
    body: str
    path: str
    due_at: datetime
    expires_at: datetime
    game_id: str | None = None
    challenge_id: str | None = None
    tournament_id: str | None = None
    sender_id: str | None = None


def news_of(notification: Notification) -> News | None:
    """None once it is no longer true, or its player has seen it for themselves."""
    if not notification.player.is_active or looking.has_seen(notification):
        return None
    if notification.kind == Kind.CHALLENGE:
        return _challenge(notification)
    if notification.kind == Kind.EVENT_START:
        return _event_start(notification)
    snapshot = read_snapshot(notification.about)
    seat = snapshot.seat_for(notification.player)
    if seat is None or seat.is_out or snapshot.game.is_over:
        return None
    if notification.kind == Kind.WAITING or notification.occasion == BEFORE_ANY_TURN:
        return _waiting(notification, snapshot, seat)
    of_game = _round if notification.kind == Kind.ROUND else _turn
    return of_game(notification, snapshot, seat)


def held_until(notification: Notification, news: News) -> datetime | None:
    """When to think again, if it can't be told now."""
    now = timezone.now()
    if news.expires_at <= now:
        # It is about to be timed out, unless an outage gives it time back.
        return now + _LOOK_AGAIN_IN
    return news.due_at if news.due_at > now else looking.looking_until(notification)


def time_left(until: datetime) -> str:
    """Rounded up, and so still true when it is read."""
    seconds = max((until - timezone.now()).total_seconds(), 1)
    if seconds <= 90:
        count = ceil(seconds)
        words = ngettext("Under %d second left", "Under %d seconds left", count)
    elif seconds <= 90 * 60:
        count = ceil(seconds / 60)
        words = ngettext("Under %d minute left", "Under %d minutes left", count)
    elif seconds <= 72 * 3600:
        count = ceil(seconds / 3600)
        words = ngettext("Under %d hour left", "Under %d hours left", count)
    else:
        count = ceil(seconds / (24 * 3600))
        words = ngettext("Under %d day left", "Under %d days left", count)
    return words % count


def _turn(notification: Notification, snapshot: Snapshot, seat: Seat) -> News | None:
    turn, deadline = snapshot.position.turn_number, snapshot.clock.deadline_of(seat.number)
    due_at = falls_due(notification.kind, notification.began_at, deadline)
    if due_at is None or seat.awaited_since is None or turn != notification.occasion:
        return None
    if deadline and notification.kind in (Kind.LOW_CLOCK, Kind.DEADLINE_MAIL):
        return _of_game(snapshot, seat, time_left(deadline), due_at, deadline)
    if seat.last_acted_on_turn == turn or _came_with_the_round(notification):
        return None
    return _of_game(snapshot, seat, _("Your move"), due_at, deadline)


def _came_with_the_round(notification: Notification) -> bool:
    rounds = Notification.objects.filter(
        Q(due_at__isnull=False) | Q(told_at__gte=notification.began_at),
        player=notification.player_id,
        about=notification.about,
        kind=Kind.ROUND,
    )
    return notification.kind == Kind.TURN and rounds.exists()


def _waiting(notification: Notification, snapshot: Snapshot, seat: Seat) -> News | None:
    if not (seat.is_expected and (until := snapshot.game.waits_until)):
        return None
    title = _("Your game is waiting for you")
    return _of_game(snapshot, seat, title, notification.began_at, until)


def _round(notification: Notification, snapshot: Snapshot, seat: Seat) -> News | None:
    pairings = Pairing.objects.filter(series=snapshot.series).select_related("round__tournament")
    if seat.last_acted_on_turn is not None or not (pairing := pairings.first()):
        return None
    event = pairing.round.tournament
    qualifiers = event.entries.exclude(seed=None).count() if pairing.round.is_playoff else 0
    names = {"event": event.name, "round": round_name(event, pairing.round.number, qualifiers)}
    is_theirs = seat.awaited_since is not None
    title = _("%(event)s: your move") if is_theirs else _("%(event)s: your game is on")
    return News(
        title=title % names,
        body=f"{names['round']} · {_match_in_words(snapshot, seat)}",
        path=snapshot.game.get_absolute_url(),
        due_at=notification.began_at,
        expires_at=snapshot.clock.deadline_of(seat.number) or timezone.now() + _USUAL_LIFE,
        game_id=snapshot.game.pk,
        tournament_id=event.pk,
    )


def _of_game(
    snapshot: Snapshot, seat: Seat, title: str, due_at: datetime, until: datetime | None
) -> News:
    return News(
        title=title,
        body=_match_in_words(snapshot, seat),
        path=snapshot.game.get_absolute_url(),
        due_at=due_at,
        expires_at=until or timezone.now() + _USUAL_LIFE,
        game_id=snapshot.game.pk,
    )


def _match_in_words(snapshot: Snapshot, seat: Seat) -> str:
    others = dict.fromkeys(each.player.name for each in snapshot.seats if each != seat)
    words = {"game": _(snapshot.series.rules.title), "opponents": ", ".join(others)}
    return _("%(game)s against %(opponents)s") % words


def _challenge(notification: Notification) -> News | None:
    unanswered = Challenge.objects.filter(
        pk=notification.about, places__player=notification.player, places__accepted=False
    )
    challenge = unanswered.select_related("challenger").first()
    if challenge is None or challenge.status_now != Challenge.Status.OPEN:
        return None
    if block_between(challenge.challenger, notification.player):
        return None
    is_rematch = challenge.rematch_of_id is not None
    title = _("%(name)s wants a rematch") if is_rematch else _("%(name)s challenges you")
    return News(
        title=title % {"name": challenge.challenger.name},
        body=_(challenge.rules.title),
        path=challenge.get_absolute_url(),
        due_at=notification.began_at,
        expires_at=challenge.expires_at,
        challenge_id=challenge.pk,
        sender_id=challenge.challenger.controller_id,
    )


def _event_start(notification: Notification) -> News | None:
    entries = Entry.objects.filter(
        tournament=notification.about, player=notification.player, told_of_start=True
    )
    entry = entries.active().select_related("tournament").first()
    if entry is None or not entry.tournament.is_coming:
        return None
    event = entry.tournament
    if event.starts_at <= timezone.now():
        return None
    body = _("Check in, or you won’t be paired.") if must_check_in(entry) else _(event.rules.title)
    return News(
        title=_("%(event)s starts soon") % {"event": event.name},
        body=body,
        path=event.get_absolute_url(),
        due_at=notification.began_at,
        expires_at=event.starts_at,
        tournament_id=event.pk,
    )
