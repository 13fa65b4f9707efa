"""What `strong` thinks each thing is worth. A lead of 7 wins three games in four."""

from typing import NamedTuple


class Weights(NamedTuple):
    """The appraisal is linear in these. `benchmarks/tune_weights.py` fits them to self-play."""

    # Pieces.
    anchor: float = 3.5
    blade: float = 4.5
    phantom: float = 4.5
    anchor_hp: float = 1.6
    nexus_hp: float = 1.0
    spare_hp: float = 2.2
    shield: float = 0.8
    two_pieces_left: float = -1.0
    one_piece_left: float = -3.0

    # Where they stand.
    anchor_on_node: float = 1.0
    piece_on_node: float = 0.2
    anchor_central: float = 0.3
    phantom_central: float = 0.1
    blade_on_node_line: float = 0.2
    nexus_advanced: float = -0.2
    node_near: float = 0.2
    square_covered: float = 0.03
    phantom_unseen: float = 0.3
    piece_held: float = -0.6
    lockdown_spent: float = -0.5

    # Items, which fade as the limit nears.
    mine_in_hand: float = 1.0
    mine_in_lane: float = 2.2
    mine_elsewhere: float = 1.0
    mine_in_reach: float = 0.4
    charge: float = 1.3

    # Nodes and the score.
    node: float = 1.8
    score_by_turn: float = 0.2
    score_at_limit: float = 1.5
    points_in_hand: float = 0.8
    domination_answered: float = 0.5
    domination_0: float = 2.5
    domination_1: float = 6.0
    domination_2: float = 25.0
    own_domination_answered: float = 1.0
    own_domination_0: float = 2.5
    own_domination_1: float = 6.0
    own_domination_2: float = 14.0

    # The blows that the mover has in hand.
    action: float = 0.3
    free_kill: float = 3.6
    guarded_kill: float = 1.2
    second_kill: float = 0.0
    double_blow: float = 2.5
    wound: float = 1.2
    claim: float = 0.3
    safe_claim: float = 0.5
    seizure: float = 0.6

    # Those that its enemy threatens.
    threat_to_vital: float = 1.5
    threat_to_cornered: float = 4.0
    threat_of_free_kill: float = 0.7
    threat_of_guarded_kill: float = 0.3
    threat_of_second_kill: float = 0.3
    threat_of_double_blow: float = 0.5
    threat_of_wound: float = 0.3
    threat_of_claim: float = 0.2
    threat_of_safe_claim: float = 0.3
    threat_of_seizure: float = 0.4


WEIGHTS = Weights()

ITEM_WORTHS = {
    "extra_blade": 5.0,
    "fortify:anchor": 2.0,
    "fortify:blade-1": 2.4,
    "fortify:blade-2": 2.4,
    "fortify:nexus": 1.5,
    "fortify:phantom": 2.4,
    "mine": 1.8,
    "overclock": 1.6,
    "scout": 0.4,
}
"""Of one in the basket, as `benchmarks/item_worths.py` measures it."""
