"""Draws by agreement. An offer is no action: it changes no nonce, and no clock."""

from collections.abc import Callable

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from accounts.suspensions import check_not_suspended
from common.errors import Refusal
from matches.models import DrawOffer, Ending, Seat, Series
from matches.play.attendance import attend
from matches.play.causes import AGREED
from matches.play.moves import check_has_time
from matches.play.snapshots import Snapshot
from matches.play.table import Table

TURNS_BETWEEN_OFFERS = 5
OPENING_TURNS = 10
"""Of both seats together, as `turnNumber` counts them."""

further_rules: list[Callable[[Snapshot], None]] = []
"""Each may refuse an offer for a later app, such as an event."""


def allows_draws(series: Series) -> bool:
    return series.players == 2 and series.kind != Series.Kind.EXAM


@transaction.atomic
def offer_or_accept(player: Player, game_id: str, seat: int | None = None) -> Snapshot:
    table, own = _sit_down(player, game_id, seat)
    check_not_suspended(own.player)
    check_has_time(table, own, table.now)
    if table.game.draw_offered_by is None:
        _check_may_offer(table, own)
        table.note_draw(own, DrawOffer.Kind.OFFER)
        if (other := table.seats[1 - own.number]).player.is_bot:
            _answer_for_bot(table, other)
    elif table.game.draw_offered_by != own.number:
        _accept(table, own)
    return attend(table, player)


@transaction.atomic
def decline_or_withdraw(player: Player, game_id: str, seat: int | None = None) -> Snapshot:
    """With no offer standing it does nothing, since a move may just have declined it."""
    table, own = _sit_down(player, game_id, seat)
    if (offered_by := table.game.draw_offered_by) is not None:
        kind = DrawOffer.Kind.WITHDRAW if offered_by == own.number else DrawOffer.Kind.DECLINE
        table.note_draw(own, kind)
    return attend(table, player)


def too_soon(message: str, from_turn: int) -> Refusal:
    return Refusal(409, "draw_too_soon", message, details={"fromTurn": from_turn})


def _sit_down(player: Player, game_id: str, seat: int | None) -> tuple[Table, Seat]:
    table, own = Table.lock_for(player, game_id, seat)
    if not allows_draws(table.series):
        message = (
            _("An exam's games are played to the end.")
            if table.series.players == 2
            else _("A draw can be agreed only in a game of two.")
        )
        raise Refusal(409, "cannot_draw", message)
    return table, own


def _check_may_offer(table: Table, own: Seat) -> None:
    for check in further_rules:
        check(table)
    last = table.game.draw_offers.filter(seat=own.number, kind=DrawOffer.Kind.OFFER).last()
    from_turn = last.turn_number + TURNS_BETWEEN_OFFERS if last else 0
    if (wait := from_turn - table.position.turn_number) > 0:
        message = ngettext(
            "You can offer a draw again in %d turn.",
            "You can offer a draw again in %d turns.",
            wait,
        )
        raise too_soon(message % wait, from_turn)


def _answer_for_bot(table: Table, bot: Seat) -> None:
    """At once, and from its own view. A level's rating was measured on games played to the end."""
    position = table.position
    is_ahead = position.rules.evaluate(position.view(bot.number))[bot.number] > 1 / 2
    if table.series.rated or is_ahead or position.turn_number <= OPENING_TURNS:
        table.note_draw(bot, DrawOffer.Kind.DECLINE)
    else:
        _accept(table, bot)


def _accept(table: Table, seat: Seat) -> None:
    table.note_draw(seat, DrawOffer.Kind.ACCEPT)
    table.position.agree_draw()
    table.log_ending(Ending.Kind.DRAW, AGREED, seat)
    table.save()
