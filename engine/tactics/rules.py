"""Gridlock Tactics, as the engine's face sees it."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from string import Template
from typing import cast

from engine.lesson import Lesson
from engine.phrases import gettext_noop
from engine.rules import Rules, SearchPlan
from engine.tactics import (
    actions,
    belief,
    constants,
    evaluation,
    guessing,
    illustrations,
    legality,
    options,
    picture,
    shop,
    storage,
    text,
    turns,
    wording,
)
from engine.tactics.features import features
from engine.tactics.lessons import LESSONS
from engine.tactics.luck import bad_luck
from engine.tactics.menu import menu
from engine.tactics.proving import TacticsGuide
from engine.tactics.shapes import SHAPES, TacticsMove
from engine.tactics.shortlist import continuations, likely_moves
from engine.tactics.state import State, score, to_move
from engine.tactics.view import revealed, view_of
from engine.values import Json, Move, Result, Setup, Step, View, Viewer

_WHAT_CHANGES = attrgetter("sides", "turn", "actions", "acted", "overclocked")


class Tactics(Rules[State]):
    name = "tactics"
    title = gettext_noop("Gridlock Tactics")
    summary = gettext_noop("Shop in secret, then fight through the fog for four power nodes.")
    shapes = SHAPES
    guide = TacticsGuide
    options = options.OPTIONS

    to_move = staticmethod(to_move)
    skip = staticmethod(turns.skip)
    resign = staticmethod(turns.resign)
    view = staticmethod(view_of)
    revealed = staticmethod(revealed)
    describe = staticmethod(wording.describe)
    phrases = wording.PHRASES
    imagine = staticmethod(guessing.imagine)
    bad_luck = staticmethod(bad_luck)
    dump_state = staticmethod(storage.dump_state)
    menu = staticmethod(menu)
    picture = staticmethod(picture.draw)
    shortlist = staticmethod(likely_moves)
    continuations = staticmethod(continuations)
    advance = staticmethod(turns.advance)
    features = staticmethod(features)

    def __init__(self, version: int) -> None:
        self.version = version
        self.is_superseded = version < constants.LATEST

    def start(self, setup: Setup) -> State:
        return turns.start(options.terms_of(setup.options, self.version))

    def turn_number(self, state: State) -> int:
        return state.turn

    def actions_remaining(self, state: State) -> int:
        return state.actions

    def is_buying(self, state: State) -> bool:
        return not state.turn and not state.ending

    def valid_moves(self, state: State, seat: int) -> list[Move]:
        moves: list[TacticsMove]
        if state.turn:
            moves = legality.valid_moves(state)
        else:
            baskets = shop.affordable(state.terms.gold[seat], state.terms.version)
            moves = [{"buy": list(basket)} for basket in baskets]
        return cast("list[Move]", moves)

    def play(self, state: State, seat: int, move: Move) -> Step[State]:
        action = actions.read_action(move)
        step = turns.act(state, seat, action)
        return Step(step.state, step.events, actions.as_move(action))

    def scores(self, state: State) -> list[int]:
        return [score(side) for side in state.sides]

    def result(self, state: State) -> Result | None:
        return state.ending and state.ending.result(self.scores(state))

    def preview(self, view: View, seat: int, move: Move) -> View:
        step = turns.act(belief.at_face_value(view), seat, actions.read_action(move))
        # A scout that has only just arrived has not reported yet.
        unreported = {"enemyPurchases": None} if view["phase"] == "buy" else {}
        return {**view_of(step.state, seat), **unreported}

    def options_seen(self, view: View) -> Json:
        return options.options_seen(view)

    def load_state(self, dumped: Json, setup: Setup) -> State:
        return storage.load_state(dumped, options.terms_of(setup.options, self.version))

    def next_options(self, state: State, setup: Setup, came_from: Sequence[int]) -> Json:
        return options.next_options(state, came_from)

    def text(self, view: View, viewer: Viewer) -> str:
        return text.draw(view)

    def plain_rules(self, variant: Json) -> str:
        page = self.rules_file.with_name("plain.txt").read_text(encoding="utf-8")
        perks = constants.EDITIONS[self.version].perks
        aggressive = perks["aggressive"]
        return Template(page).substitute(
            charges=len(aggressive.free_items),
            purse=f" and {aggressive.gold} more gold" if aggressive.gold else "",
            gold=perks["economist"].gold,
        )

    def illustrations(self) -> Mapping[str, View]:
        return illustrations.views(self.version)

    def lessons(self) -> Sequence[Lesson]:
        return () if self.is_superseded else LESSONS

    def evaluate(self, view: View) -> list[float]:
        return evaluation.shares(belief.at_face_value(view))

    def appraise(self, state: State, seat: int) -> float:
        return evaluation.appraise(state, seat)

    def specials_left(self, state: State, seat: int) -> int:
        return state.sides[seat].charges

    def search_plan(self, view: View, seat: int) -> SearchPlan:
        # What a scout lays bare needs no second guess, and the time goes into depth.
        guesses = 1 if TacticsGuide.provable_turns(view, seat) else 3
        return SearchPlan(
            guesses,
            breadth=4,
            full_depth=1,
            clear_lead=evaluation.CLEAR_LEAD,
            whim=0.3,
            margin=0.2,
            # Only the shortlist knows whether an overclock's extra action can be used.
            outsiders=0 if view["inventory"]["overclock"] else 2,
            fingerprint=_WHAT_CHANGES,
        )

    def action_count(self, players: int) -> int:
        return len(actions.ALL_ACTIONS)

    def encode_action(self, move: Move, players: int) -> int:
        return actions.encode(move)
