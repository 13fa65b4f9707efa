"""One bracket for the whole field, seeded by rating, with a match for third."""

from collections.abc import Mapping

from django.utils.translation import gettext_lazy as _

from tournaments.formats import elimination
from tournaments.formats.facts import Facts
from tournaments.formats.interface import Format, Outlook, Pairings, Plan
from tournaments.rules.bracket import bracket_rounds
from tournaments.rules.standings import Standing, in_order


class Knockout(Format):
    name = "knockout"
    title = bracket_title = _("Knockout")
    summary = _("Lose a match and you are out. The beaten semi-finalists play for third.")
    scoring = _(
        "Places go by how far each player went, and those who went out in one round share theirs. "
        "A level match gets one more game, and then goes to the higher seed. Seeds go by rating."
    )
    has_fixed_field = True
    plays_for_third = True

    def outlook(self, plan: Plan, entrants: int) -> Outlook:
        depth = bracket_rounds(entrants)
        fewest = 2 if entrants == 4 else min(depth, 1)
        return Outlook(0, depth, fewest, depth, max(entrants - 1, 0) + (entrants >= 4))

    def seeds(self, facts: Facts, ratings: Mapping[int, float]) -> list[int]:
        return sorted(facts.still_in, key=lambda key: (-ratings[key], facts.entrants[key].lot, key))

    def pairings(self, facts: Facts, seed: str) -> Pairings:
        boards = elimination.next_boards(facts)
        if facts.rounds_paired + 1 == elimination.final_round(facts):
            beaten = [
                key
                for match in facts.in_round(facts.rounds_paired)
                for key in match.sides
                if elimination.goes_through(match) not in (None, key) and facts.entrants[key].is_in
            ]
            if len(beaten) == 2:
                boards[elimination.BOARD_FOR_THIRD] = elimination.by_seed(facts, beaten)
        return Pairings(boards)

    def table(self, facts: Facts) -> list[Standing]:
        """Points are kept as in any other table, but decide nothing."""
        runs = elimination.runs(facts)
        seeds = {key: each.seed or len(facts.entrants) + 1 for key, each in facts.entrants.items()}
        rows = in_order(facts.tally(facts.matches), seeds, lambda row: runs.get(row.key, (0, 0)))
        for row in rows:
            row.by_lot = False
        return rows

    def is_over(self, facts: Facts) -> bool:
        return facts.rounds_paired == elimination.final_round(facts)
