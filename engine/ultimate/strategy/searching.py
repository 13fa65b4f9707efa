"""What a search of Ultimate with specials needs: its plan, and the moves that deserve a look."""

from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from random import Random
from typing import cast

from engine.rules import SearchPlan
from engine.ultimate import stock
from engine.ultimate.constants import TIER_OF
from engine.ultimate.grid import DIRECTIONS
from engine.ultimate.moves import standard
from engine.ultimate.state import State
from engine.ultimate.strategy.appraisal import CLEAR_LEAD, judge_of
from engine.ultimate.strategy.many_seats import ManySeats
from engine.ultimate.strategy.odds import Scene
from engine.ultimate.strategy.offers import Offer, Offers
from engine.ultimate.strategy.two_seats import TwoSeats
from engine.values import Move, View

_FIRST_MOVES = {"standard": 8, "overwrite": 2, "mirror": 2, "sandwich": 2, "push": 2, "dictator": 2}
"""How many of a kind are shortlisted. Of every other kind, one is."""
_FIRST_MOVES_OF_MANY = _FIRST_MOVES | {"standard": 5, "dictator": 1}
"""With three or four seats, only the eight that look best are played out. A special looks worse
at first than it is, so fewer Standards are listed, to leave it room."""
_STANDARD_REPLIES = 5
_TACTICAL_REPLIES = 2
_SHARE_OF_A_USE = 0.4
"""How much of its use's worth a reply must seem to gain, beyond a Standard, to be tried."""
_REACH = 9
"""How many macros are looked into: all of them, with two seats."""
_REPLY_REACH = 2
"""How many macros are looked into for a reply, with three or four seats."""
_JITTER = 0.05
"""The share by which chance may lift a first move's gain, so that equal moves take turns."""
_GAIN = itemgetter(0)


def plan(view: View, seat: int) -> SearchPlan:
    if view["players"] > 2:
        return SearchPlan(guesses=1, breadth=8, clear_lead=CLEAR_LEAD, whim=0.3, outsiders=0)
    # With no enemy suspect on the board, the seed decides only where a new bait's decoys fall.
    suspects = any(cell and cell.get("suspect") for cell in view["cells"])
    guesses = 4 if suspects else 1
    return SearchPlan(guesses=guesses, breadth=5, clear_lead=CLEAR_LEAD, whim=0.8, outsiders=0)


def shortlist(state: State, seat: int, moves: Sequence[Move], chance: Random) -> list[Move]:
    """The best few of each kind. Standard moves come first, so that they win ties."""
    chosen, most = [], _FIRST_MOVES if state.terms.players == 2 else _FIRST_MOVES_OF_MANY
    for kind, offers in _first_offers(state, seat, chance):
        lifted = [(gain * (1 + _JITTER * chance.random()), move) for gain, move in offers]
        chosen += _best(lifted, most.get(kind, 1))
    cells = {move.get("cell") for move in chosen}
    listed = {_name(move): move for move in moves if move.get("cell") in cells}
    likely = [listed[name] | move for move in chosen if (name := _name(move)) in listed]
    if not likely or likely[0]["type"] != "standard":
        # Only suspects may be left to play on.
        likely[:0] = [move for move in moves if move["type"] == "standard"][:_STANDARD_REPLIES]
    return likely or chance.sample(moves, min(len(moves), _STANDARD_REPLIES))


def continuations(state: State, seat: int) -> Sequence[Move]:
    players = state.terms.players
    judge, ready = judge_of(players), stock.ready(state.stocks[seat])
    scene = judge.scene(state, seat)
    offers = Offers(state, seat, scene, _REACH if players == 2 else _REPLY_REACH)
    plain = offers.standard()[:_STANDARD_REPLIES]
    moves = [move for _, move in plain] or cast("list[Move]", standard.choices(state, seat))
    if isinstance(judge, TwoSeats):
        return (
            moves + _special_replies(judge, state, seat, scene, offers, ready) if ready else moves
        )
    if "overwrite" in ready and (thefts := offers.overwrite_in(judge.tempting(state, seat))):
        # Among several, only the first move is played out, so a theft must repay its use in full.
        gain, theft = max(thefts, key=_GAIN)
        if gain > (plain[0][0] if plain else 0.0) + judge.theft_price(state, seat):
            return [theft, *moves]
    return moves


def _first_offers(state: State, seat: int, chance: Random) -> Iterator[tuple[str, list[Offer]]]:
    judge, ready = judge_of(state.terms.players), stock.ready(state.stocks[seat])
    offers = Offers(state, seat, judge.scene(state, seat), _REACH)
    yield "standard", offers.standard()
    if "dictator" in ready or "placement" in ready:
        scenes = {rival: judge.scene(state, rival) for rival in state.opponents(seat)}
        if "dictator" in ready:
            prisons = {rival: scene.order for rival, scene in scenes.items()}
            yield "dictator", offers.dictator(prisons, _FIRST_MOVES["dictator"])
        if "placement" in ready:
            following = min(scenes, key=lambda rival: (rival - seat) % state.terms.players)
            yield "placement", offers.placement(_gain_by_macro(state, scenes[following]))
    many = judge if isinstance(judge, ManySeats) else None
    if "anchor" in ready:
        guards = offers.guard(many.exposure(state, seat)) if many else []
        yield "anchor", guards or offers.anchor()
    if "overwrite" in ready:
        yield "overwrite", offers.overwrite()
    if "mirror" in ready:
        yield "mirror", offers.mirror_anywhere() if many else offers.mirror()
    for kind in ("sandwich", "bait", "nuke"):
        if kind in ready:
            yield kind, getattr(offers, kind)()
    if "push" in ready:
        yield "push", offers.push(_REACH)
    if "emp" in ready:
        yield "emp", offers.defusal() or offers.emp()
    if "gravity" in ready:
        # On a large board a fall is dear to work out, and there will be many more turns to try.
        ways = [*DIRECTIONS]
        yield "gravity", offers.gravity(ways if state.terms.players == 2 else [chance.choice(ways)])


def _special_replies(
    judge: TwoSeats, state: State, seat: int, scene: Scene, offers: Offers, ready: frozenset[str]
) -> list[Move]:
    """The specials that might beat a Standard, once the use that they spend is counted."""
    rival = 1 - seat
    usual = offers.cells[0][0] if offers.cells else 0.0
    moves: list[Move] = []

    def worth_it(found: list[Offer], kind: str, most: int) -> list[Move]:
        least = usual + _SHARE_OF_A_USE * judge.use_worth(state, seat, TIER_OF[kind])
        return _best([offer for offer in found if offer[0] > least], most)

    if state.stocks[seat].free[TIER_OF["overwrite"]]:
        kinds = ["overwrite", "mirror", "sandwich"]
        if offers.is_bound:
            # A sentence binds neither Bait nor Push, so a prisoner can answer a threat with them.
            kinds += ["bait"] if "overwrite" in ready else ["bait", "push"]
        found = [offer for kind in kinds if kind in ready for offer in getattr(offers, kind)()]
        moves += worth_it(found, "overwrite", _TACTICAL_REPLIES)
    if "dictator" in ready:
        moves += _best(offers.dictator({rival: scene.order}, 1), 1)
    elif "placement" in ready:
        moves += _best(offers.placement(_gain_by_macro(state, scene)), 1)
    can_be_robbed = state.stocks[rival].free[TIER_OF["overwrite"]]
    if can_be_robbed and "anchor" in ready and "dictator" not in ready:
        moves += _best(offers.anchor(), 1)
    if "emp" in ready:
        moves += _best(offers.defusal(), 1)
    if "nuke" in ready:
        moves += worth_it(offers.nuke(), "nuke", 1)
    return moves


def _gain_by_macro(state: State, scene: Scene) -> Callable[[int], float]:
    """What a seat would gain if it were sent to a macro. A sealed one lets it go anywhere."""

    def gain_in(sent_to: int) -> float:
        macro = sent_to if state.macros[sent_to] is None else scene.order[0]
        (ours, theirs), free = scene.pulls[macro], scene.readings.free[state.blocks[macro]]
        return free[0][0] * ours + free[0][1] * theirs if free else 0.0

    return gain_in


def _best(offers: list[Offer], most: int) -> list[Move]:
    offers.sort(key=_GAIN, reverse=True)
    return [move for _, move in offers[:most]]


def _name(move: Move) -> tuple[object, ...]:
    """All that tells listed moves apart. A Dictator's sentences are the mover's to choose."""
    return move["type"], move.get("cell"), move.get("direction")
