"""How the benchmarks deal games of Tactics: maps, commanders, gold and baskets."""

from itertools import permutations
from random import Random

from engine.tactics.constants import COMMANDERS, ITEMS, MAPS
from engine.tactics.options import version_seen
from engine.tactics.shop import affordable, cost, kind_of
from engine.values import Json, Move
from toolkit.duel.contestant import BotContestant
from toolkit.duel.fixtures import Fixture, Schedule

MOST_GOLD_UNSPENT = 2
"""By a basket that is dealt."""
UNEVEN_GOLD = range(4, 15)
_MATCHUPS = list(permutations(COMMANDERS, 2))
_FORTIFYING = [item for item in ITEMS if kind_of(item) == "fortify"]


class Matchups(Schedule):
    """Each map with each pair of different commanders, in 48 games."""

    def fixture(self, number: int) -> Fixture:
        fixture = super().fixture(number)
        matchup, layout = divmod(number - 1, len(MAPS))
        commanders = list(_MATCHUPS[matchup % len(_MATCHUPS)])
        dealt = {"map": list(MAPS)[layout], "commanders": commanders}
        return fixture._replace(options=fixture.options | dealt)


class UnevenPurses(Matchups):
    """With gold dealt too, a fit can tell what an item is worth whatever it costs."""

    def fixture(self, number: int) -> Fixture:
        fixture = super().fixture(number)
        gold = Random(fixture.seed).choices(UNEVEN_GOLD, k=2)
        return fixture._replace(options=fixture.options | {"gold": gold})


class BotWithDealtBaskets(BotContestant):
    """It plays both seats. Each gets one of the baskets that nearly spend its gold.

    A basket holds one of five fortifying items at most, so those would need the most games. Every
    game therefore gives one of them to one seat, and denies it to the other.
    """

    @property
    def identity(self) -> str:
        return f"{super().identity}, baskets dealt"

    def begin(self, seed: str) -> None:
        super().begin(seed)
        self.seed = seed

    async def choose(self, turn: Json) -> Move:
        if turn["event"] != "buy_phase":
            return await super().choose(turn)
        chance, seat = Random(self.seed), turn["seat"]
        item, holder = chance.choice(_FORTIFYING), chance.randrange(2)
        gold, version = turn["board"]["gold"][seat], version_seen(turn["board"])
        least = gold - MOST_GOLD_UNSPENT
        full = [each for each in affordable(gold, version) if cost(each, version) >= least]
        fitting = [each for each in full if (item in each) == (seat == holder)]
        return {"buy": list(Random(f"{self.seed} {seat}").choice(fitting or full))}
