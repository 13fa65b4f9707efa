"""Ultimate, as the rest of the engine asks for it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import cast

from engine.lesson import Lesson
from engine.menus import MenuLine
from engine.rules import RatedForm, Rules, SearchPlan
from engine.ultimate import actions, appraisal, claims, playing, searching, storage, wording
from engine.ultimate.constants import SIZES
from engine.ultimate.features import features
from engine.ultimate.illustrations import illustrations
from engine.ultimate.lessons import LESSONS
from engine.ultimate.menu import menu
from engine.ultimate.options import OPTIONS, start
from engine.ultimate.picture import picture
from engine.ultimate.plain import plain_rules
from engine.ultimate.shapes import SHAPES
from engine.ultimate.state import State
from engine.ultimate.text import text
from engine.ultimate.view import imagine, preview, revealed, state_seen, view_of
from engine.values import Json, Move, Result, Setup, Step, View, Viewer, gettext_noop


class Ultimate(Rules[State]):
    name = "ultimate"
    title = gettext_noop("Gridlock Ultimate")
    summary = gettext_noop("Nested tic-tac-toe for two to four players, with eleven special moves.")
    player_counts = tuple(SIZES)
    shapes = SHAPES
    options = OPTIONS
    rated_apart = (RatedForm("classic", gettext_noop("Classic Ultimate"), {"variant": "classic"}),)

    def start(self, setup: Setup) -> State:
        return start(setup)

    def to_move(self, state: State) -> tuple[int, ...]:
        return () if state.ending else (state.seat,)

    def turn_number(self, state: State) -> int:
        return state.turn

    def valid_moves(self, state: State, seat: int) -> list[Move]:
        return cast("list[Move]", playing.valid_moves(state, seat))

    def play(self, state: State, seat: int, move: Move) -> Step[State]:
        return playing.play(state, seat, move)

    def skip(self, state: State, seat: int) -> Step[State]:
        return playing.skip(state, seat)

    def resign(self, state: State, seat: int) -> Step[State]:
        return playing.resign(state, seat)

    def seats_out(self, state: State) -> Sequence[int]:
        return state.out

    def scores(self, state: State) -> list[int]:
        return claims.scores(state)

    def result(self, state: State) -> Result | None:
        return claims.result(state)

    def view(self, state: State, viewer: Viewer) -> View:
        return view_of(state, viewer)

    def revealed(self, state: State) -> View:
        return revealed(state)

    def preview(self, view: View, seat: int, move: Move) -> View:
        return preview(view, seat, move)

    def describe(self, events: Sequence[Json], viewer: Viewer) -> str:
        return wording.describe(events)

    def imagine(self, view: View, seat: int, chance: Random) -> State:
        return imagine(view, chance)

    def options_seen(self, view: View) -> Json:
        return {"variant": view["variant"]}

    def dump_state(self, state: State) -> Json:
        return storage.dump(state)

    def load_state(self, dumped: Json, setup: Setup) -> State:
        return storage.load(dumped, setup)

    def text(self, view: View, viewer: Viewer) -> str:
        return text(view, viewer)

    def menu(self, view: View, moves: Sequence[Move]) -> Sequence[MenuLine]:
        return menu(view, moves)

    def variant_of(self, view: View) -> Json:
        return {"variant": view["variant"], "players": view["players"]}

    def plain_rules(self, variant: Json) -> str:
        return plain_rules(variant["variant"], variant["players"])

    def picture(self, view: View) -> str:
        return picture(view)

    def illustrations(self) -> Mapping[str, View]:
        return illustrations()

    def lessons(self) -> Sequence[Lesson]:
        return LESSONS

    def evaluate(self, view: View) -> list[float]:
        return appraisal.shares(state_seen(view))

    def appraise(self, state: State, seat: int) -> float:
        return appraisal.appraise(state, seat)

    def shortlist(
        self, state: State, seat: int, moves: Sequence[Move], chance: Random
    ) -> list[Move]:
        return appraisal.shortlist(state, seat, moves, chance)

    def specials_left(self, state: State, seat: int) -> int:
        return sum(state.stocks[seat].free)

    def search_plan(self, view: View, seat: int) -> SearchPlan:
        return searching.plan(view, seat)

    def continuations(self, state: State, seat: int) -> Sequence[Move]:
        return searching.continuations(state, seat)

    def advance(self, state: State, seat: int, move: Move) -> State:
        return playing.advance(state, seat, move)

    def action_count(self, players: int) -> int:
        return actions.action_count(players)

    def encode_action(self, move: Move, players: int) -> int:
        return actions.encode_action(move, players)

    def features(self, view: View, seat: int) -> list[float]:
        return features(view, seat)
