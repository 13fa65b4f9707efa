"""Set phrases between a game's players. There is no free text, and spectators read none."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Annotated, Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from accounts.blocks import blocked_pairs
from accounts.models import Player
from accounts.suspensions import check_not_suspended
from common.db.batches import in_batches
from common.errors import Refusal
from common.web import rate_limits
from engine.shapes import About, Seat
from matches import limits
from matches.models import Phrase
from matches.play.snapshots import Snapshot, read_snapshot
from toolkit.shapes import GameId

OPEN_AFTER_THE_END = timedelta(days=1)
FRESH_FOR = timedelta(minutes=1)
MOST_FRESH = 20


class Wording(TypedDict):
    phrase: Annotated[str, About(enum=Phrase.Key.values, example="good_game")]
    text: Annotated[str, About("In the reader's language.", example="Good game")]


class SaidPhrase(Wording):
    gameId: GameId
    seat: Annotated[Seat, About("The speaker's.")]
    at: datetime


def say(player: Player, game_id: str, key: Phrase.Key) -> Phrase:
    """Gives the speaker's own copy, which looks the same whoever has blocked them."""
    snapshot = read_snapshot(game_id)
    speaker = snapshot.own_seat(player)
    check_not_suspended(player)
    if not takes_phrases(snapshot):
        raise Refusal(409, "game_over", _("This game ended over a day ago."))
    said = Phrase.objects.filter(speaker__in=snapshot.seats_of(player), reader=player)
    if said.count() >= limits.MOST_PHRASES_A_GAME:
        message = _("You have sent %d phrases in this game, which is the most.")
        raise Refusal(409, "too_many_phrases", message % limits.MOST_PHRASES_A_GAME)
    rate_limits.limit(f"phrases:{player.pk}:{game_id}", limits.PHRASES)
    others = {seat.player for seat in snapshot.seats} - {player}
    apart = blocked_pairs([player, *others])
    readers = [
        other
        for other in others
        if other.is_active and not other.is_bot and {player.pk, other.pk} not in apart
    ]
    now = timezone.now()
    copies = (Phrase(speaker=speaker, reader=each, key=key, at=now) for each in (*readers, player))
    return Phrase.objects.bulk_create(copies)[-1]


def takes_phrases(snapshot: Snapshot) -> bool:
    ended_at = snapshot.game.ended_at
    return ended_at is None or timezone.now() - ended_at < OPEN_AFTER_THE_END


def phrases_in(snapshot: Snapshot, reader: Player) -> list[SaidPhrase]:
    return [*map(phrase_json, _copies_of(reader).filter(speaker__in=snapshot.seats))]


def fresh_phrases(reader: Player) -> list[SaidPhrase]:
    """What others have just said to them, in any game."""
    fresh = _copies_of(reader).filter(at__gt=timezone.now() - FRESH_FOR)
    latest = fresh.exclude(speaker__player=reader).reverse()[:MOST_FRESH]
    return [*map(phrase_json, latest)][::-1]


def phrase_json(phrase: Phrase) -> SaidPhrase:
    return {
        "gameId": phrase.speaker.game_id,
        "seat": phrase.speaker.number,
        "phrase": str(phrase.key),
        "text": str(Phrase.Key(phrase.key).label),
        "at": phrase.at,
    }


def export_phrases(player: Player) -> Iterator[SaidPhrase]:
    return map(phrase_json, in_batches(_copies_of(player)))


def erase_phrases(players: Sequence[Player], **_signal: Any) -> None:
    Phrase.objects.filter(reader__in=players).delete()
    Phrase.objects.filter(speaker__player__in=players).delete()


def hand_over_phrases(source: Player, target: Player, **_signal: Any) -> None:
    """Of a game between the two, the target has its copies already."""
    theirs = Phrase.objects.filter(reader=source)
    theirs.filter(
        speaker__game__in=Phrase.objects.filter(reader=target).values("speaker__game")
    ).delete()
    theirs.update(reader=target)


def _copies_of(reader: Player) -> QuerySet[Phrase]:
    return Phrase.objects.filter(reader=reader).select_related("speaker").order_by("at", "pk")
