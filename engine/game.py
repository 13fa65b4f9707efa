"""The public face of a game in play."""

from collections.abc import Sequence
from typing import Any, cast

from engine.errors import IllegalMove
from engine.history import Entry, Line, line_for, newest_entries
from engine.phrases import Phrase as _
from engine.rules import Rules
from engine.shapes import SeatTurn
from engine.values import (
    Event,
    Json,
    Move,
    Result,
    Secret,
    Setup,
    Step,
    Viewer,
    events_in_full,
    events_seen_by,
    is_int,
)

DUMP_FORMAT = 1
RECENT_MOVES = 10


class Game:
    """Made by `engine.new_game` or `engine.load`. A refused action changes nothing."""

    __slots__ = ("_events", "_is_drawn", "_latest", "_loaded_lines", "_state", "rules", "setup")

    def __init__(self, rules: Rules[Any], setup: Setup, state: Any) -> None:
        self.rules = rules
        self.setup = setup
        self._state = state
        self._events: Sequence[Event] = ()
        self._loaded_lines: Sequence[Line] = ()
        self._latest: Entry | None = None
        self._is_drawn = False

    @property
    def state(self) -> Any:
        """For the engine's own searches. It holds all that is hidden."""
        return self._state

    @property
    def to_move(self) -> tuple[int, ...]:
        return () if self._is_drawn else self.rules.to_move(self._state)

    @property
    def turn_number(self) -> int:
        return self.rules.turn_number(self._state)

    @property
    def seats_out(self) -> tuple[int, ...]:
        return tuple(self.rules.seats_out(self._state))

    @property
    def scores(self) -> list[int]:
        """As they stand. Until the end, they may depend on what is hidden."""
        return self.rules.scores(self._state)

    @property
    def result(self) -> Result | None:
        if self._is_drawn:
            return Result([1, 1], self.scores, "agreement")
        return self.rules.result(self._state)

    @property
    def rules_version(self) -> int:
        return self.setup.rules_version

    def valid_moves(self, seat: int) -> list[Move]:
        if not is_int(seat) or seat not in self.to_move:
            return []
        return self.rules.valid_moves(self._state, seat)

    def play(self, seat: int, move: Move) -> Move:
        """Makes the move, and returns it with only the keys that the rules read."""
        self._check_move(seat, move)
        step = self.rules.play(self._state, seat, move)
        self._take(step)
        return move if step.move is None else step.move

    def skip(self, seat: int) -> None:
        self._check_turn(seat)
        self._take(self.rules.skip(self._state, seat))

    def resign(self, seat: int) -> None:
        self._check_on()
        if not self._is_seat(seat) or seat in self.seats_out:
            raise IllegalMove("not_your_turn", _("That seat is not in the game."))
        self._take(self.rules.resign(self._state, seat))

    def agree_draw(self) -> None:
        """Ends a game of two level, whatever the scores. The board stays as it is."""
        self._check_on()
        if self.setup.players != 2:
            raise IllegalMove("cannot_draw", _("A draw can be agreed only in a game of two."))
        self._is_drawn = True

    def view(self, seat: Viewer) -> Json:
        return cast("Json", self.rules.view(self._state, self._viewer(seat)))

    def preview(self, seat: int, move: Move) -> Json:
        self._check_move(seat, move)
        return cast("Json", self.rules.preview(self.view(seat), seat, move))

    def events(self, seat: Viewer) -> list[Json]:
        return [_copied(event) for event in events_seen_by(self._events, self._viewer(seat))]

    def history(self, seat: Viewer, last: int | None = None) -> list[str]:
        """A line per action; or only the `last` few."""
        viewer = self._viewer(seat)
        return [line_for(line, viewer) for line in self._lines(last)]

    def revealed(self) -> Json:
        """A spectator's view with nothing hidden. Show it to nobody until the game is over."""
        return cast("Json", self.rules.revealed(self._state))

    def revealed_events(self) -> list[Json]:
        return [_copied(event) for event in events_in_full(self._events)]

    def revealed_history(self, last: int | None = None) -> list[str]:
        """Of the actions since the game was made or loaded, as a dump keeps only their words."""
        return [entry.in_full(self.rules.describe) for entry in newest_entries(self._latest, last)]

    def turn(self, seat: Viewer, *, with_moves: bool = True) -> SeatTurn:
        """Everything that a seat needs in order to play. Without moves, it reads as waiting."""
        result = self.result
        turn: SeatTurn = {
            "event": "game_over" if result else "waiting",
            "game": self.rules.name,
            "rulesVersion": self.rules.version,
            "seat": seat,
            "turnNumber": self.turn_number,
            "actionsRemaining": 0 if self._is_drawn else self.rules.actions_remaining(self._state),
            "toMove": list(self.to_move),
            "board": self.view(seat),
            "recentMoves": self.history(seat, last=RECENT_MOVES),
            "result": result.as_json() if result else None,
        }
        if with_moves and seat is not None and seat in self.to_move:
            turn["event"] = "buy_phase" if self.rules.is_buying(self._state) else "your_turn"
            turn["validMoves"] = self.valid_moves(seat)
        return turn

    def next_options(self, came_from: Sequence[int]) -> Json:
        """Options of a series' next game, whose seat `s` is this game's seat `came_from[s]`."""
        return self.rules.next_options(self._state, self.setup, came_from)

    def copy(self) -> "Game":
        twin = Game(self.rules, self.setup, self._state)
        twin._events = self._events
        twin._loaded_lines = self._loaded_lines
        twin._latest = self._latest
        twin._is_drawn = self._is_drawn
        return twin

    def dump(self) -> Json:
        """The whole game, with all that is hidden and the seed."""
        return {
            "format": DUMP_FORMAT,
            "game": self.rules.name,
            "rules_version": self.setup.rules_version,
            "players": self.setup.players,
            "seed": self.setup.seed,
            "options": _copied(dict(self.setup.options)),
            "state": self.rules.dump_state(self._state),
            "history": [line if isinstance(line, str) else [*line] for line in self._lines(None)],
            "events": _copied([_dump_event(event) for event in self._events]),
            **({"drawn": True} if self._is_drawn else {}),
        }

    @classmethod
    def restore(cls, rules: Rules[Any], setup: Setup, dumped: Json) -> "Game":
        game = cls(rules, setup, rules.load_state(dumped["state"], setup))
        game._loaded_lines = tuple(dumped["history"])
        game._events = [_load_event(event) for event in dumped["events"]]
        game._is_drawn = dumped.get("drawn") is True
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickling and deep copying go through the dump, as a long history is too deep for them."""
        return Game.restore, (self.rules, self.setup, self.dump())

    def _take(self, step: Step[Any]) -> None:
        self._latest = Entry(self._latest, self.rules.turn_number(self._state), step.events)
        self._state = step.state
        self._events = step.events

    def _lines(self, last: int | None) -> list[Line]:
        fresh = [
            entry.worded(self.rules.describe, self.setup.players)
            for entry in newest_entries(self._latest, last)
        ]
        lines = [*self._loaded_lines, *fresh]
        return lines if last is None else lines[max(0, len(lines) - last) :]

    def _is_seat(self, seat: int) -> bool:
        return is_int(seat) and 0 <= seat < self.setup.players

    def _viewer(self, seat: Viewer) -> Viewer:
        if seat is not None and not self._is_seat(seat):
            raise ValueError(f"There is no seat {seat!r}. A spectator is None.")
        return seat

    def _check_on(self) -> None:
        if not self.to_move:
            raise IllegalMove("game_over", _("The game is over."))

    def _check_turn(self, seat: int) -> None:
        if not is_int(seat) or seat not in self.to_move:
            self._check_on()
            raise IllegalMove("not_your_turn", _("It is not your turn."))

    def _check_move(self, seat: int, move: object) -> None:
        self._check_turn(seat)
        if not isinstance(move, dict):
            raise IllegalMove(
                "malformed", _("A move is an object, such as an entry of validMoves.")
            )


def _copied(value: Any) -> Any:
    """A deep copy of JSON, which `deepcopy` takes far longer over."""
    if isinstance(value, dict):
        return {key: _copied(each) for key, each in value.items()}
    return [_copied(each) for each in value] if isinstance(value, list) else value


def _dump_event(event: Event) -> Json:
    if not isinstance(event, Secret):
        return {"public": event}
    return {"public": event.public, "bySeat": [[*pair] for pair in sorted(event.by_seat.items())]}


def _load_event(dumped: Json) -> Event:
    if "bySeat" in dumped:
        return Secret(dumped["public"], dict(dumped["bySeat"]))
    public: Json = dumped["public"]
    return public
