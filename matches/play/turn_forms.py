"""Which form of a turn a caller asks for."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, cast

from django.conf import settings
from django.utils.translation import gettext as _

import engine
from accounts.models import Player
from common.api.json import write_json
from common.errors import Refusal, malformed
from common.web.languages import reply_language
from matches.models import Seat
from matches.play.snapshots import Snapshot, access_game
from matches.play.translated_history import with_history_in
from matches.play.turns import flags_now, turn_for
from toolkit.shapes import Turn
from toolkit.turn_forms import grouped_moves


@dataclass(frozen=True)
class TurnForm:
    """How a caller wants turns, from `?seat=`, `?moves=`, `?format=` and `Accept-Language`."""

    seat: int | None = None
    grouped: bool = False
    text: bool = False
    language: str = settings.LANGUAGE_CODE
    """Of the history in JSON. A turn as text is in English throughout."""

    @classmethod
    def from_query(cls, query: Mapping[str, Any]) -> "TurnForm":
        moves, form = query.get("moves") or "list", query.get("format") or "json"
        if moves not in ("list", "grouped"):
            raise malformed(_("moves: it is “list” or “grouped”."))
        if form not in ("json", "text"):
            raise malformed(_("format: it is “json” or “text”."))
        return cls(
            whole_number(query, "seat"), moves == "grouped", form == "text", reply_language()
        )

    @property
    def content_type(self) -> str:
        return "text/plain; charset=utf-8" if self.text else "application/json"

    def of(self, turn: Turn) -> Turn | str:
        return engine.text(turn) if self.text else self.as_json(turn)

    def turn_in(self, snapshot: Snapshot, player: Player | None) -> Turn | str:
        return self.of(turn_for(snapshot, snapshot.seat_for(player, self.seat)))

    def bytes_in(self, snapshot: Snapshot, seat: Seat | None) -> bytes:
        """Written once for each kind of reader, so the snapshot must not change afterwards."""
        # A snapshot is kept until the next action, which may be long after a flag has come down.
        flying = flags_now(snapshot.game).values()
        reader = (seat.number if seat else None, self.grouped, self.text, self.language, *flying)
        if reader not in snapshot.written_turns:
            snapshot.written_turns[reader] = self.bytes_of(turn_for(snapshot, seat))
        return snapshot.written_turns[reader]

    def bytes_of(self, turn: Turn) -> bytes:
        return engine.text(turn).encode() if self.text else write_json(self.as_json(turn))

    def as_json(self, turn: Turn) -> Turn:
        """Grouping changes only `validMoves`, whose description lists both of its forms."""
        turn = with_history_in(self.language, turn["game"], turn)
        if self.grouped and "validMoves" in turn:
            return cast("Turn", {**turn, "validMoves": grouped_moves(turn["validMoves"])})
        return turn


@contextmanager
def refusing_with_turn(player: Player, game_id: str, form: TurnForm) -> Iterator[None]:
    """A refusal carries the stored turn, so that the caller can carry on from it."""
    try:
        yield
    except Refusal as refusal:
        with suppress(Refusal):
            snapshot = access_game(player, game_id)
            seat = snapshot.seat_for(player)
            with suppress(Refusal):
                seat = snapshot.seat_for(player, form.seat)
            refusal.beside["turn"] = form.of(turn_for(snapshot, seat))
        raise


def whole_number(query: Mapping[str, Any], name: str) -> int | None:
    if not (text := query.get(name)):
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise malformed(f"{name}: " + _("it is a whole number, from 0."))
    return int(text)
