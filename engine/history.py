"""A game's past, as a chain that copies share, and that is put into words only when asked."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from engine.values import Event, Json, Viewer, events_in_full, events_seen_by

Line: TypeAlias = str | list[str]
"""One action in words: the same for all, or each seat's and then the spectator's."""

Describe: TypeAlias = Callable[[Sequence[Json], Viewer], str]


class Entry:
    __slots__ = ("earlier", "events", "line", "turn")

    def __init__(self, earlier: "Entry | None", turn: int, events: Sequence[Event]) -> None:
        self.earlier = earlier
        self.turn = turn
        self.events = events
        self.line: Line | None = None

    def worded(self, describe: Describe, players: int) -> Line:
        if self.line is None:
            lines = [
                self._numbered(describe(events_seen_by(self.events, viewer), viewer))
                for viewer in (*range(players), None)
            ]
            self.line = lines[0] if len(set(lines)) == 1 else lines
        return self.line

    def in_full(self, describe: Describe) -> str:
        return self._numbered(describe(events_in_full(self.events), None))

    def _numbered(self, words: str) -> str:
        return f"T{self.turn}: {words[:1].upper()}{words[1:]}"


def newest_entries(latest: Entry | None, most: int | None) -> list[Entry]:
    """Oldest first."""
    entries: list[Entry] = []
    while latest is not None and len(entries) != most:
        entries.append(latest)
        latest = latest.earlier
    return entries[::-1]


def line_for(line: Line, viewer: Viewer) -> str:
    return line if isinstance(line, str) else line[-1 if viewer is None else viewer]
