"""Cat Laundry, as the engine's face sees it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, cast

from engine.laundry import (
    constants,
    evaluation,
    illustrations,
    moves,
    picture,
    searching,
    text,
    turns,
    wording,
)
from engine.laundry.features import features
from engine.laundry.lessons import LESSONS
from engine.laundry.plain import plain_rules
from engine.laundry.proving import LaundryGuide
from engine.laundry.shapes import SHAPES
from engine.laundry.state import State, to_move
from engine.laundry.view import preview, state_of, view_of
from engine.laundry.wall import CELLS, mask_of
from engine.lesson import Lesson
from engine.menus import MenuLine
from engine.options import Choice, Option
from engine.phrases import Phrase as _
from engine.phrases import gettext_noop
from engine.rules import Rules, SearchPlan
from engine.values import Json, Move, Result, Setup, Step, View, Viewer, is_int


def _read_target(value: Any, players: int) -> int:
    if not is_int(value) or value not in constants.SPIN_CYCLE_AT:
        full, short = constants.TARGET, constants.SHORT_TARGET
        raise ValueError(_("it must be %(full)s or %(short)s.", full=full, short=short))
    return int(value)


_TARGET = Option(
    "target",
    gettext_noop("Length"),
    default=lambda players: constants.TARGET,
    read=_read_target,
    choices=(
        Choice(
            str(constants.TARGET),
            gettext_noop("Full wash"),
            lambda players: constants.TARGET,
            gettext_noop("First to 100, with Spin Cycle from 70."),
        ),
        Choice(
            str(constants.SHORT_TARGET),
            gettext_noop("Quick wash"),
            lambda players: constants.SHORT_TARGET,
            gettext_noop("First to 60, with no Spin Cycle."),
        ),
    ),
)


class Laundry(Rules[State]):
    name = "laundry"
    title = gettext_noop("Cat Laundry")
    summary = gettext_noop("Give up a cat, dye its diagonals, and score the figures that you make.")
    shapes = SHAPES
    guide = LaundryGuide
    options = (_TARGET,)
    first_game_options = {"target": constants.SHORT_TARGET}

    to_move = staticmethod(to_move)
    resign = staticmethod(turns.resign)
    describe = staticmethod(wording.describe)
    phrases = wording.PHRASES
    text = staticmethod(text.draw)
    picture = staticmethod(picture.draw)
    features = staticmethod(features)
    appraise = staticmethod(searching.appraise)
    continuations = staticmethod(searching.continuations)

    def __init__(self, version: int) -> None:
        self.version = version
        self.is_superseded = version < max(constants.EDITIONS)
        self.edition = constants.EDITIONS[version]

    def start(self, setup: Setup) -> State:
        return turns.start(self.edition, setup.seed, setup.options["target"])

    def turn_number(self, state: State) -> int:
        return state.turn

    def valid_moves(self, state: State, seat: int) -> list[Move]:
        return cast("list[Move]", moves.valid_moves(state))

    def play(self, state: State, seat: int, move: Move) -> Step[State]:
        cell = moves.read_move(move)
        step = turns.play(state, cell)
        return Step(step.state, step.events, moves.as_move(cell))

    def skip(self, state: State, seat: int) -> Step[State]:
        return turns.skip(state)

    def scores(self, state: State) -> list[int]:
        return list(state.scores)

    def result(self, state: State) -> Result | None:
        return state.ending and state.ending.result(self.scores(state))

    def view(self, state: State, viewer: Viewer) -> View:
        return view_of(state)

    def preview(self, view: View, seat: int, move: Move) -> View:
        return preview(view, moves.read_move(move))

    def imagine(self, view: View, seat: int, chance: Random) -> State:
        return state_of(view, seed=f"{chance.getrandbits(64):x}")

    def dump_state(self, state: State) -> View:
        """The view is all of a position but its seed, and that is stored with the game."""
        return view_of(state)

    def load_state(self, dumped: Json, setup: Setup) -> State:
        return state_of(dumped, setup.seed)

    def menu(self, view: View, moves: Sequence[Move]) -> Sequence[MenuLine]:
        return text.menu(moves)

    def history_as_text(self, line: str) -> str:
        return text.with_cell_names(line)

    def variant_of(self, view: View) -> Json:
        return {"target": view["target"]}

    def plain_rules(self, variant: Json) -> str:
        return plain_rules(self.edition, variant["target"])

    def illustrations(self) -> Mapping[str, View]:
        return illustrations.views(self.edition)

    def lessons(self) -> Sequence[Lesson]:
        return () if self.is_superseded else LESSONS

    def evaluate(self, view: View) -> list[float]:
        undrawn = mask_of(cell for cell in CELLS if view["cells"][cell] is None)
        return evaluation.shares(state_of(view, seed=""), undrawn)

    def appraise_roughly(self, state: State, seat: int) -> float:
        return evaluation.lead(state, seat)

    def search_plan(self, view: View, seat: int) -> SearchPlan:
        return searching.plan(self.edition)

    def advance(self, state: State, seat: int, move: Move) -> State:
        return turns.play(state, move.get("cell")).state

    def action_count(self, players: int) -> int:
        return moves.ACTION_COUNT

    def encode_action(self, move: Move, players: int) -> int:
        return moves.encode(move)
