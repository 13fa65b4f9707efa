"""What `strong` thinks each thing is worth. A lead of 7 wins three games in four."""

from typing import NamedTuple


class Weights(NamedTuple):
    """The appraisal is linear in these. `benchmarks/tune_weights.py` fits them to self-play."""

    # Pieces.
    anchor: float = 1.95
    blade: float = 2.59
    phantom: float = 6.2
    anchor_hp: float = 2.17
    nexus_hp: float = 2.49
    spare_hp: float = 2.73
    shield: float = 1.28
    two_pieces_left: float = -0.9
    one_piece_left: float = -2.59

    # Where they stand.
    anchor_on_node: float = -0.51
    piece_on_node: float = -0.11
    anchor_central: float = 0.83
    phantom_central: float = 0.0
    blade_on_node_line: float = 0.31
    nexus_advanced: float = 0.4
    node_near: float = 0.19
    square_covered: float = 0.0
    phantom_unseen: float = 1.95
    piece_held: float = -1.43
    lockdown_spent: float = -0.1

    # Items, which fade as the limit nears.
    mine_in_hand: float = 2.2
    mine_in_lane: float = 2.9
    mine_elsewhere: float = 1.83
    mine_in_reach: float = 0.2
    charge: float = 0.7

    # Nodes and the score.
    node: float = 0.94
    score_by_turn: float = 0.51
    score_at_limit: float = 0.64
    points_in_hand: float = 0.92
    domination_answered: float = 0.94
    domination_0: float = 1.37
    domination_1: float = 5.51
    domination_2: float = 23.64
    own_domination_answered: float = 1.32
    own_domination_0: float = 1.85
    own_domination_1: float = 5.0
    own_domination_2: float = 14.43

    # The blows that the mover has in hand.
    action: float = 0.35
    free_kill: float = 4.49
    guarded_kill: float = 1.15
    second_kill: float = 0.97
    double_blow: float = 5.48
    wound: float = 0.88
    claim: float = -0.33
    safe_claim: float = 0.84
    seizure: float = 0.85

    # The blows that the mover's enemy threatens.
    threat_to_vital: float = 0.3
    threat_to_cornered: float = 8.05
    threat_of_free_kill: float = 0.97
    threat_of_guarded_kill: float = 0.33
    threat_of_second_kill: float = 0.59
    threat_of_double_blow: float = 1.76
    threat_of_wound: float = 0.07
    threat_of_claim: float = -0.13
    threat_of_safe_claim: float = 0.44
    threat_of_seizure: float = 0.5


WEIGHTS = Weights()

ITEM_WORTHS = {
    "extra_blade": 3.7,
    "fortify:anchor": 1.1,
    "fortify:blade-1": 1.9,
    "fortify:blade-2": 1.9,
    "fortify:nexus": 2.2,
    "fortify:phantom": 3.7,
    "mine": 3.7,
    "overclock": 1.2,
    "scout": 1.1,
}
"""What one more of each item adds to a basket, as `benchmarks/item_worths.py` measures it."""
USEFUL_MINES = 2
SPARE_MINE = 0.2
"""There are few blades to catch, so a mine beyond the useful ones is worth only this."""
TOUGH_ANCHORS_HP = 5.5
"""With 4 HP an anchor can march on the nexus, so a defensive one gains this by fortifying."""
