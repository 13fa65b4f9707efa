"""What a game's page offers a player beside moves: a draw, set phrases and a report."""

from typing import Any

from django import template

from accounts.models import Player
from matches.models import Game, Phrase, Seat
from matches.phrases import SaidPhrase, phrases_in, takes_phrases
from matches.play.draws import allows_draws
from matches.play.snapshots import Snapshot

register = template.Library()


@register.simple_tag
def talk_of(game: Game, seats: list[Seat], own_seats: list[int]) -> dict[str, Any] | None:
    if not own_seats:
        return None
    snapshot, own = Snapshot(game, seats), seats[own_seats[0]]
    others = [seat.player for seat in seats if seat.number not in own_seats]
    can_talk = takes_phrases(snapshot) and any(each.is_human for each in others)
    can_draw = allows_draws(snapshot.series) and not snapshot.game.is_over
    can_report = not snapshot.game.is_over and not all(each.is_bot for each in others)
    if not (can_talk or can_draw or can_report):
        return None
    return {
        "can_draw": can_draw,
        "can_report": can_report,
        "phrases": Phrase.Key.choices if can_talk else [],
        "missed": _missed_phrases(snapshot, own.player, own.number) if can_talk else [],
    }


def _missed_phrases(snapshot: Snapshot, viewer: Player, seat: int) -> list[SaidPhrase]:
    """The last one, if the viewer has neither moved nor answered since."""
    last = phrases_in(snapshot, viewer)[-1:]
    if not last or last[0]["seat"] == seat:
        return []
    return [] if snapshot.game.actions.filter(seat=seat, at__gt=last[0]["at"]).exists() else last
