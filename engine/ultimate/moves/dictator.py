"""Dictator puts down a marker, and sentences opponents to play in macros of its choosing."""

from collections.abc import Mapping

from engine.errors import IllegalMove
from engine.phrases import Phrase as _
from engine.ultimate.effect import Effect
from engine.ultimate.events import action
from engine.ultimate.moves.occupied import check_empty
from engine.ultimate.pieces import MARKER
from engine.ultimate.reach import reachable_empty_cells
from engine.ultimate.shapes import UltimateMove
from engine.ultimate.state import Sentence, State
from engine.values import Move


def resolve(state: State, seat: int, move: Move) -> Effect:
    cell = move["cell"]
    check_empty(state, cell)
    sentences = _sentences(state, seat, move["sentences"])
    passed = {str(other): list(sentence.macros) for other, sentence in sentences.items()}
    told = action(state.terms.grid, "dictator", seat, cell=cell, cells=[cell], sentences=passed)
    return Effect({cell: MARKER[seat]}, [cell], [told], sentences=sentences)


def choices(state: State, seat: int) -> list[UltimateMove]:
    """One example for each cell, as there are too many sound sentences to list."""
    macro = state.macros.index(None)
    others = [str(other) for other in state.opponents(seat)]
    moves: list[UltimateMove] = []
    for cell in reachable_empty_cells(state, seat, "dictator"):
        # A comprehension here would be a call for each of several hundred cells.
        sentences = {}
        for other in others:
            sentences[other] = [macro]
        moves.append({"type": "dictator", "cell": cell, "sentences": sentences})
    return moves


def _sentences(state: State, seat: int, asked: Mapping[str, list[int]]) -> dict[int, Sentence]:
    size = state.terms.size
    opponents = [str(other) for other in state.opponents(seat)]
    if not asked or any(other not in opponents for other in asked):
        raise IllegalMove(
            "bad_sentence", _("Sentence one or more opponents who are still playing.")
        )
    for macros in asked.values():
        if not 1 <= len(macros) <= size.sentence_macros or len(set(macros)) < len(macros):
            most = size.sentence_macros
            several = _("A sentence names from 1 to %(most)s different macros.", most=most)
            rule = _("A sentence names one macro.") if most == 1 else several
            raise IllegalMove("bad_sentence", rule)
        if not all(0 <= m < len(state.macros) and state.macros[m] is None for m in macros):
            raise IllegalMove("bad_sentence", _("A sentence can only name open macros."))
    return {
        int(other): Sentence(tuple(sorted(macros)), state.terms.sentence_turns)
        for other, macros in asked.items()
    }
