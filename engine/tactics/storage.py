"""A position as JSON, and back. The options are stored with the game, not here."""

from engine.tactics.board import mask_of, names_in
from engine.tactics.state import Mark, Noted, Side, State, Terms
from engine.values import Ending, Json


def dump_state(state: State) -> Json:
    return {
        "sides": [_dump_side(side) for side in state.sides],
        "turn": state.turn,
        "actions": state.actions,
        "acted": state.acted,
        "overclocked": state.overclocked,
        "recent": [[list(own), list(told)] for own, told in state.recent],
        "ending": list(state.ending) if state.ending else None,
    }


def load_state(dumped: Json, terms: Terms) -> State:
    first, second = map(_load_side, dumped["sides"])
    return State(
        terms,
        (first, second),
        turn=dumped["turn"],
        actions=dumped["actions"],
        acted=dumped["acted"],
        overclocked=dumped["overclocked"],
        recent=tuple(Noted(Mark(*own), Mark(*told)) for own, told in dumped["recent"]),
        ending=Ending(*dumped["ending"]) if dumped["ending"] else None,
    )


def _dump_side(side: Side) -> Json:
    # A mask of squares has 64 bits, more than a JSON number keeps in many readers.
    return side._asdict() | {
        "squares": list(side.squares),
        "hp": list(side.hp),
        "nodes": names_in(side.nodes),
        "mines": names_in(side.mines),
        "purchases": None if side.purchases is None else list(side.purchases),
    }


def _load_side(dumped: Json) -> Side:
    return Side(**dumped)._replace(
        squares=tuple(dumped["squares"]),
        hp=tuple(dumped["hp"]),
        nodes=mask_of(dumped["nodes"]),
        mines=mask_of(dumped["mines"]),
        purchases=None if dumped["purchases"] is None else tuple(dumped["purchases"]),
    )
