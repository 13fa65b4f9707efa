from engine.puzzle.prover import OutOfPositions, Prover


def wins_within(rules, state, seat, turns, most_positions):
    """Whether a seat that knew everything could force a win. None if that is too dear to settle."""
    try:
        return bool(Prover(rules, state, seat, most_positions).verdict(state, turns))
    except OutOfPositions:
        return None
