"""Who leads, judged without search: what each side has, and what is about to be taken."""

from collections.abc import Callable, Sequence
from math import exp, log
from operator import itemgetter

from engine.tactics import constants
from engine.tactics.army import Army, army_reader
from engine.tactics.board import ADJACENT, BIT, NODES, SLIDES, TERRAIN, Blade, blade_of, squares_in
from engine.tactics.constants import ANCHOR, NEXUS, PHANTOM, PIECES, TURN_LIMIT
from engine.tactics.legality import covers, held
from engine.tactics.state import Side, State, lockdown_ready_turn, zone
from engine.tactics.weights import WEIGHTS, Weights

CLEAR_LEAD = 7.0
"""A side that leads by this much wins three games in four."""
_WIN_IN_HAND = 50.0
_LAST_TURNS = 8
"""In so many turns before the limit, the score comes to count for more and more."""
_ITEMS_FADE_FOR = 14
"""In so many turns before the limit, mines and charges lose all their worth."""
_HURRY = 1.6
"""How much more a threat counts when only one action is left to meet it."""

_UNSPENT = tuple(
    itemgetter(*(-1 if acted >> piece & 1 else piece for piece in range(len(PIECES))))
    for acted in range(1 << len(PIECES))
)
"""For each mask of pieces that have acted, a getter that swaps their covers for a final 0."""


def shares(state: State) -> list[float]:
    if state.ending:
        return state.ending.shares()
    first = 1 / (1 + exp(-log(3) * appraise(state, 0) / CLEAR_LEAD))
    return [first, 1 - first]


def appraiser(weights: Weights) -> Callable[[State, int], float]:
    """A function that gives a seat's lead, in a game that is still on."""
    w = weights
    readers = (army_reader(w, 0), army_reader(w, 1))
    turns = range(TURN_LIMIT + 1)
    lateness = [(max(0, turn - TURN_LIMIT + _LAST_TURNS) / _LAST_TURNS) ** 2 for turn in turns]
    per_point = [w.score_by_turn * t / TURN_LIMIT + w.score_at_limit * lateness[t] for t in turns]
    freshness = [min(1.0, (TURN_LIMIT - turn) / _ITEMS_FADE_FOR) for turn in turns]
    in_hand = (
        *(w.free_kill, w.guarded_kill, w.second_kill, w.double_blow),
        *(w.wound, w.claim, w.safe_claim, w.seizure),
    )
    threatened = (
        *(w.threat_of_free_kill, w.threat_of_guarded_kill, w.threat_of_second_kill),
        *(w.threat_of_double_blow, w.threat_of_wound),
        *(w.threat_of_claim, w.threat_of_safe_claim, w.threat_of_seizure),
    )
    dominating = (w.own_domination_0, w.own_domination_1, w.own_domination_2)
    dominated = (w.domination_0, w.domination_1, w.domination_2)

    def appraise(state: State, asker: int) -> float:
        # It is one long function for speed. `lead` is the mover's, whichever seat asks.
        terms, sides, turn, actions, acted, overclocked, _, _ = state
        seat = (turn - 1) % 2
        own, enemy = sides[seat], sides[1 - seat]
        ours, theirs = readers[seat](own), readers[1 - seat](enemy)
        worth, items, points, friends, watched, _, _, _ = ours
        their_worth, their_items, their_points, enemies, their_watched, _, _, _ = theirs
        lead = worth - their_worth + (items - their_items) * freshness[turn]
        if not turn:
            return lead if asker == seat else -lead
        lead += (points - their_points) * per_point[turn] + w.action * (actions - 1)

        stops = friends | enemies | TERRAIN[terms.map].walls
        blade = blade_of(terms.perks[seat].blade_reach)
        their_blade = blade_of(terms.perks[1 - seat].blade_reach)
        our_zone = their_zone = 0
        if own.lockdown_turn and turn < lockdown_ready_turn(own):
            lead += w.lockdown_spent
            our_zone = zone(own, turn + 1)
        if enemy.lockdown_turn and turn < lockdown_ready_turn(enemy):
            lead -= w.lockdown_spent
            their_zone = zone(enemy, turn)
        cover: Sequence[int] = covers(own.squares, blade, stops | enemy.mines | their_zone)
        their_cover: Sequence[int] = covers(
            enemy.squares, their_blade, stops | own.mines | our_zone
        )
        if their_zone & friends:
            lead += w.piece_held * (their_zone & friends).bit_count()
            cover = held(cover, own.squares, their_zone, BIT[enemy.squares[ANCHOR]])
        if our_zone & enemies:
            lead -= w.piece_held * (our_zone & enemies).bit_count()
            their_cover = held(their_cover, enemy.squares, our_zone, BIT[own.squares[ANCHOR]])

        a, b, c, d, e, f = cover
        guarded = a | b | c | d | e | f
        a, b, c, d, e, f = their_cover
        danger = a | b | c | d | e | f
        lead += w.square_covered * (guarded.bit_count() - danger.bit_count())
        if own.mines or enemy.mines:
            in_reach = (own.mines & danger).bit_count() - (enemy.mines & guarded).bit_count()
            lead += w.mine_in_reach * in_reach
        if not BIT[own.squares[PHANTOM]] & their_watched and own.hp[PHANTOM]:
            lead += w.phantom_unseen
            friends ^= BIT[own.squares[PHANTOM]]
        if not BIT[enemy.squares[PHANTOM]] & watched and enemy.hp[PHANTOM]:
            lead -= w.phantom_unseen
            enemies ^= BIT[enemy.squares[PHANTOM]]

        hurry = _HURRY if actions == 1 else 1.0
        if own.charges and not overclocked:
            actions += 1
        if acted:
            cover = _UNSPENT[acted]((*cover, 0))
        gain, wins, seized, scored = _blows(
            in_hand, cover, actions, own.nodes, enemy.nodes, theirs, enemies, danger
        )
        if wins or (
            blade.lines[enemy.squares[NEXUS]] & friends
            and actions > 1
            and _uncovers_nexus(own, enemy, acted, blade, stops, their_zone)
        ):
            return _WIN_IN_HAND if asker == seat else -_WIN_IN_HAND
        threat, would_win, would_seize, _ = _blows(
            threatened,
            their_cover,
            3 if enemy.charges else 2,
            enemy.nodes,
            own.nodes,
            ours,
            friends,
            guarded,
        )
        if would_win:
            nexus = own.squares[NEXUS]
            cornered = BIT[nexus] & their_zone or not ADJACENT[nexus] & ~(stops | danger)
            threat += w.threat_to_cornered if cornered or acted >> NEXUS & 1 else w.threat_to_vital
        lead += gain - hurry * threat + w.points_in_hand * scored * lateness[turn]

        if (spare := own.nodes.bit_count() - constants.DOMINATION_NODES) >= 0:
            lead += w.own_domination_answered if would_seize > spare else dominating[own.domination]
        elif (spare := enemy.nodes.bit_count() - constants.DOMINATION_NODES) >= 0:
            lead -= w.domination_answered if seized > spare else dominated[enemy.domination]
        return lead if asker == seat else -lead

    return appraise


def _blows(
    weights: tuple[float, ...],
    cover: Sequence[int],
    actions: int,
    nodes: int,
    enemy_nodes: int,
    enemy: Army,
    targets: int,
    danger: int,
) -> tuple[float, bool, int, int]:
    """What a side can do with these actions, taking the best blows first.

    Returns its gain, whether it wins, how many enemy nodes it can reach, and the points it scores.
    """
    free_kill, guarded_kill, second_kill, double_blow, wound, claim, safe_claim, seizure = weights
    _, _, _, occupied, _, frail, sturdy, vital = enemy
    anchor, one, two, three, nexus, phantom = cover
    nexus &= ~danger | vital
    phantom &= ~vital
    reach = anchor | one | two | three | nexus | phantom
    open_nodes = reach & (NODES ^ nodes)
    gain, wins, kills, points, left = 0.0, False, 0, 0, actions
    if struck := reach & targets:
        kills = struck & frail
        strikers = (anchor, one, two, three, nexus, phantom)
        if struck & sturdy and actions > 1:
            once = twice = 0
            for each in strikers:
                twice |= once & each
                once |= each
            if felled := twice & struck & sturdy:
                wins = felled & vital != 0
                if not kills:
                    gain, kills, struck, left = double_blow, felled, struck ^ felled, left - 2
        if killed := (struck & frail).bit_count():
            wins = wins or kills & vital != 0
            if killed > 1:
                killed = min(killed, left, sum(each & kills != 0 for each in strikers))
                gain += second_kill * (killed - 1)
            free = min(killed, (kills & ~danger).bit_count())
            gain += free_kill * free + guarded_kill * (killed - free)
            points, left = constants.PIECE_POINTS * killed, left - killed
        if left and struck & ~frail:
            gain, left = gain + wound, left - 1
    if not open_nodes:
        return gain, wins, 0, points
    taken = open_nodes & kills
    open_nodes &= ~occupied
    seizable = ((open_nodes | taken) & enemy_nodes).bit_count()
    if (open_nodes | taken).bit_count() > 1:
        takers = (anchor, one, two, three, nexus, phantom)
        able = len([each for each in takers if each & (open_nodes | taken)])
        actions, left = min(actions, able), min(left, able)
    claims = min(left, open_nodes.bit_count())
    safe = min(claims, (open_nodes & ~danger).bit_count())
    claims += taken != 0
    seized = min(claims, seizable)
    gain += claim * claims + safe_claim * safe + seizure * seized
    return gain, wins, min(actions, seizable), points + constants.NODE_POINTS * (claims + seized)


def _uncovers_nexus(
    own: Side, enemy: Side, acted: int, blade: Blade, stops: int, zone: int
) -> bool:
    """Whether one piece can step out of a blade's way, and the blade then kill the nexus."""
    nexus = enemy.squares[NEXUS]
    if enemy.hp[NEXUS] > 1 or enemy.shields >> NEXUS & 1:
        return False
    ready = {square: piece for piece, square in enumerate(own.squares) if not acted >> piece & 1}
    for origin in squares_in(blade.lines[nexus] & stops & ~zone):
        if origin in ready and PIECES[ready[origin]].type == "blade":
            way = SLIDES[origin][nexus][:-1]
            blockers = [square for square in way if BIT[square] & (stops | enemy.mines | zone)]
            if len(blockers) == 1 and blockers[0] in ready and not BIT[blockers[0]] & zone:
                return True
    return False


appraise = appraiser(WEIGHTS)
