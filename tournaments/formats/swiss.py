"""Rounds in which level scores meet and nobody is knocked out, and then an optional playoff."""

from collections import defaultdict
from collections.abc import Mapping

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from tournaments.formats import elimination
from tournaments.formats.facts import Facts
from tournaments.formats.interface import (
    HEAD_TO_HEAD,
    Figure,
    Format,
    Outlook,
    Pair,
    Pairings,
    Plan,
    added,
)
from tournaments.rules.bracket import bracket_rounds
from tournaments.rules.pairing import Contender, pair_round
from tournaments.rules.standings import POINTS, Standing, by_strength_of_schedule

STRENGTH = Figure(
    "strengthOfSchedule",
    "strength of schedule",
    _("Opponents’ points"),
    _(
        "Each opponent’s points, with a draw for each round after they withdrew. An unplayed round "
        "adds the player’s own points, up to a cap. Also called Buchholz, or strength of schedule."
    ),
    lambda row: row.strength_of_schedule,
    lambda row: added(term.strength for term in row.terms),
)
OPPONENTS_STRENGTH = Figure(
    "opponentsBuchholz",
    "opponents buchholz",
    _("Opponents’ opponents"),
    _("The average of “opponents’ points” among the opponents really played."),
    lambda row: float(row.opponents_buchholz),
    lambda row: f"({added(row.faced)}) ÷ {len(row.faced)}" if row.faced else "",
    decimals=2,
)


def usual_rounds(entrants: int) -> int:
    return min(bracket_rounds(entrants) + 1, max(entrants - 1, 0))


class Swiss(Format):
    name = status = "swiss"
    title = _("Swiss")
    summary = _("Everybody plays in every round, against somebody on the same score.")
    scoring = _(
        "A win or a bye is 3 points, and a draw 1. A tie goes to whoever’s opponents have more "
        "points, then to the winner head-to-head, then to whoever’s opponents met stronger "
        "players. Those still level share a place."
    )
    figures = (STRENGTH, HEAD_TO_HEAD, OPPONENTS_STRENGTH)
    settings = ("rounds_wanted", "playoff_size", "break_seconds")

    def outlook(self, plan: Plan, entrants: int) -> Outlook:
        rounds = plan.rounds_wanted or usual_rounds(entrants)
        qualifiers = min(plan.playoff_size, entrants)
        depth, in_all = bracket_rounds(qualifiers), entrants // 2 * rounds + max(qualifiers - 1, 0)
        return Outlook(rounds, depth, max(rounds - entrants % 2, 0), rounds + depth, in_all)

    def pairings(self, facts: Facts, seed: str) -> Pairings:
        if facts.table_is_complete:
            return Pairings(elimination.next_boards(facts))
        paired = pair_round(_contenders(facts), seed)
        if not paired.pairs:
            return Pairings({})
        bye: list[Pair] = [] if paired.bye is None else [(paired.bye, None)]
        return Pairings(dict(enumerate([*paired.pairs, *bye], 1)), paired.rematches)

    def table(self, facts: Facts) -> list[Standing]:
        rows = facts.tally(facts.table_matches, facts.closed_rounds)
        return by_strength_of_schedule(rows, facts.lots)

    def is_over(self, facts: Facts) -> bool:
        if facts.rounds_paired > facts.table_rounds:
            return facts.rounds_paired == elimination.final_round(facts)
        return facts.table_is_complete and min(facts.playoff_size, len(facts.still_in)) < 2

    def seeds(self, facts: Facts, ratings: Mapping[int, float]) -> list[int]:
        still_in = [row.key for row in self.table(facts) if facts.entrants[row.key].is_in]
        return still_in[: facts.playoff_size]

    def takes_late_entries(self, rounds_paired: int, table_rounds: int) -> bool:
        return 2 * rounds_paired < table_rounds

    def in_words(self, table_rounds: int | None, playoff_size: int) -> tuple[str, str]:
        playoff = _("Then a playoff of the top %d") % playoff_size if playoff_size else ""
        if not table_rounds:
            return str(_("Swiss rounds")), playoff
        return ngettext("%d Swiss round", "%d Swiss rounds", table_rounds) % table_rounds, playoff


def _contenders(facts: Facts) -> list[Contender]:
    scores, byes = defaultdict[int, int](int), defaultdict[int, int](int)
    opponents, starts = defaultdict[int, set[int]](set), defaultdict[int, list[bool]](list)
    for _round, _board, a, b, result, played in facts.table_matches:
        for_a, for_b = POINTS.get(result, (0, 0))
        scores[a] += for_a
        if b is None:
            byes[a] += 1
            continue
        scores[b] += for_b
        opponents[a].add(b)
        opponents[b].add(a)
        if played:
            starts[a].append(True)
            starts[b].append(False)
    return [
        Contender(key, scores[key], opponents[key], entrant.owner, starts[key], byes[key])
        for key, entrant in facts.entrants.items()
        if entrant.is_in
    ]
