"""A move, worked out whole but not yet made."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.ultimate.events import Event
from engine.ultimate.pieces import Piece
from engine.ultimate.state import DeadZone, Nuke, Relay, Sentence


class Effect(NamedTuple):
    pieces: Mapping[int, Piece]
    """What each changed cell will hold."""
    marked: Sequence[int]
    """The cells that everyone may see marked as the last move."""
    events: Sequence[Event]
    relay: Relay | None = None
    """The relay after this turn. A move that leaves this as None ends the relay."""
    sentences: Mapping[int, Sentence] | None = None
    nuke: Nuke | None = None
    dead_zone: DeadZone | None = None
    defuses: bool = False
