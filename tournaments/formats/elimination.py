"""A bracket, for any format that has one. Nobody who is out goes on."""

from collections import defaultdict

from tournaments.formats.facts import Facts, Match
from tournaments.formats.interface import Pair
from tournaments.rules.bracket import bracket_rounds, opening_seeds

BOARD_FOR_THIRD = 2
BOTH_LOST = "0-0"

Run = tuple[int, int]
"""The stage of the bracket that a player has earned, and how they stand among those there."""


def seeded(facts: Facts) -> list[int]:
    seeds = {entrant.seed: key for key, entrant in facts.entrants.items() if entrant.seed}
    return [seeds[seed] for seed in sorted(seeds)]


def final_round(facts: Facts) -> int:
    return facts.table_rounds + bracket_rounds(len(seeded(facts)))


def goes_through(match: Match) -> int | None:
    """If it is drawn, the higher seed."""
    if match.result in ("", BOTH_LOST):
        return None
    return match.b if match.result == "0-1" else match.a


def next_boards(facts: Facts) -> dict[int, Pair]:
    """Higher seed first. One alone has a walkover, and a board that nobody reached is left out."""
    if facts.rounds_paired == facts.table_rounds:
        seeds = seeded(facts)
        return {
            board: (seeds[high - 1], seeds[low - 1] if low else None)
            for board, (high, low) in enumerate(opening_seeds(len(seeds)), 1)
        }
    boards = defaultdict[int, list[int]](list)
    for match in facts.in_round(facts.rounds_paired):
        if (winner := goes_through(match)) and facts.entrants[winner].is_in:
            boards[(match.board + 1) // 2].append(winner)
    return {board: by_seed(facts, sides) for board, sides in boards.items()}


def by_seed(facts: Facts, sides: list[int]) -> Pair:
    high, *low = sorted(sides, key=lambda key: facts.entrants[key].seed or 0)
    return high, low[0] if low else None


def runs(facts: Facts) -> dict[int, Run]:
    """How far each has gone, of those who have been paired in the bracket. Greater is better."""
    final, found = final_round(facts), {}
    for key, match in _last_matches(facts).items():
        stage, has_won = match.round - facts.table_rounds, goes_through(match) == key
        if (match.round, match.board) == (final, BOARD_FOR_THIRD):
            found[key] = (stage - 1, int(has_won))
        else:
            found[key] = (stage + has_won, int(not match.result))
    return found


def passed_over(facts: Facts) -> set[int]:
    """Those who went out in a match that both lost."""
    last = _last_matches(facts)
    return {key for key, match in last.items() if match.b and match.result == BOTH_LOST}


def _last_matches(facts: Facts) -> dict[int, Match]:
    in_bracket = (match for match in facts.matches if match.round > facts.table_rounds)
    return {key: match for match in in_bracket for key in match.sides}
