"""Ultimate, as the rest of the engine asks for it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import cast

from engine.lesson import Lesson
from engine.phrases import gettext_noop
from engine.rules import RatedForm, Rules, SearchPlan
from engine.ultimate import actions, claims, playing, storage, wording
from engine.ultimate.constants import FREE_USES, SIZES
from engine.ultimate.features import features
from engine.ultimate.illustrations import illustrations
from engine.ultimate.lessons import LESSONS
from engine.ultimate.menu import menu
from engine.ultimate.options import OPTIONS, start
from engine.ultimate.picture import picture
from engine.ultimate.plain import plain_rules
from engine.ultimate.proving import UltimateGuide
from engine.ultimate.shapes import SHAPES
from engine.ultimate.state import State
from engine.ultimate.strategy import appraisal, classic, searching
from engine.ultimate.text import text
from engine.ultimate.view import imagine, preview, revealed, state_seen, view_of
from engine.values import Json, Move, Step, View, Viewer


class Ultimate(Rules[State]):
    name = "ultimate"
    title = gettext_noop("Gridlock Ultimate")
    summary = gettext_noop("Nested tic-tac-toe for two to four players, with eleven special moves.")
    player_counts = tuple(SIZES)
    shapes = SHAPES
    guide = UltimateGuide
    options = OPTIONS
    phrases = wording.PHRASES
    rated_apart = (RatedForm("classic", gettext_noop("Classic Ultimate"), {"variant": "classic"}),)

    start = staticmethod(start)
    skip = staticmethod(playing.skip)
    resign = staticmethod(playing.resign)
    scores = staticmethod(claims.scores)
    result = staticmethod(claims.result)
    view = staticmethod(view_of)
    revealed = staticmethod(revealed)
    preview = staticmethod(preview)
    dump_state = staticmethod(storage.dump)
    load_state = staticmethod(storage.load)
    text = staticmethod(text)
    menu = staticmethod(menu)
    picture = staticmethod(picture)
    advance = staticmethod(playing.advance)
    action_count = staticmethod(actions.action_count)

    def __init__(self, version: int) -> None:
        self.version = version
        self.is_superseded = version < max(FREE_USES)

    def to_move(self, state: State) -> tuple[int, ...]:
        return () if state.ending else (state.seat,)

    def turn_number(self, state: State) -> int:
        return state.turn

    def valid_moves(self, state: State, seat: int) -> list[Move]:
        return cast("list[Move]", playing.valid_moves(state, seat))

    def play(self, state: State, seat: int, move: Move) -> Step[State]:
        return playing.play(state, seat, move)

    def seats_out(self, state: State) -> Sequence[int]:
        return state.out

    def describe(self, events: Sequence[Json], viewer: Viewer) -> str:
        return wording.describe(events)

    def imagine(self, view: View, seat: int, chance: Random) -> State:
        return imagine(view, chance)

    def bad_luck(self, before: View, seat: int, events: Sequence[Json]) -> str | None:
        return "bait" if any(event["type"] == "snap_back" for event in events) else None

    def options_seen(self, view: View) -> Json:
        return {"variant": view["variant"]}

    def variant_of(self, view: View) -> Json:
        return {"variant": view["variant"], "players": view["players"]}

    def plain_rules(self, variant: Json) -> str:
        return plain_rules(self.version, variant["variant"], variant["players"])

    def illustrations(self) -> Mapping[str, View]:
        return illustrations(self.version)

    def lessons(self) -> Sequence[Lesson]:
        return LESSONS

    def evaluate(self, view: View) -> list[float]:
        return appraisal.shares(state_seen(view))

    def appraise(self, state: State, seat: int) -> float:
        return (classic.appraise if state.terms.classic else appraisal.appraise)(state, seat)

    def appraise_roughly(self, state: State, seat: int) -> float:
        judge = classic.appraise if state.terms.classic else appraisal.appraise_roughly
        return judge(state, seat)

    def shortlist(
        self, state: State, seat: int, moves: Sequence[Move], chance: Random
    ) -> list[Move]:
        pick = classic.shortlist if state.terms.classic else searching.shortlist
        return pick(state, seat, moves, chance)

    def search_plan(self, view: View, seat: int) -> SearchPlan:
        return classic.PLAN if view["variant"] == "classic" else searching.plan(view, seat)

    def continuations(self, state: State, seat: int) -> Sequence[Move]:
        pick = classic.continuations if state.terms.classic else searching.continuations
        return pick(state, seat)

    def specials_left(self, state: State, seat: int) -> int:
        return sum(state.stocks[seat].free)

    def encode_action(self, move: Move, players: int) -> int:
        return actions.encode_action(move, players)

    def features(self, view: View, seat: int) -> list[float]:
        return features(self.version, view, seat)
