"""Simulates a ladder season with planted colluders, and counts whom the fair play rules flag.

    python -m benchmarks.collusion [--seasons 10] [--honest 200] [--hours 24] [--first-seed 0]

Pairing, Elo and the rules are the product's own functions. Only the players and the clock are
made up. The same-owner rule compares two columns, so it is left out: every colluder here has an
owner and an address of its own. Beside each season's large ladder run small ones, of honest
players only.
"""

import argparse
import heapq
from bisect import bisect_left, insort
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import chain, count
from random import Random

from fairplay import rules
from ratings.ladder.pairing import Seeker, pair_off
from ratings.scoring import elo

START = datetime(2027, 1, 1, tzinfo=UTC)
TICK = 10
MATCH_SECONDS, EARLY_SECONDS, SILENT_SECONDS = 900, 40, 200
DRAW_SHARE = 0.05
# How each honest kind goes wrong: its share, and its chance of resigning early and of crashing.
HONEST = {"steady": (0.7, 0.01, 0.005), "flaky": (0.2, 0.01, 0.1), "impatient": (0.1, 0.15, 0.005)}
# How each ring works: the way its feeders lose, how many there are, and how often they are used.
RINGS = {
    "resigns at once": ("early", 1, 0.3),
    "several feeders of one owner": ("early", 3, 0.3),
    "times out": ("silent", 1, 0.3),
    "loses slowly, often": ("slow", 1, 0.5),
    "loses slowly, seldom": ("slow", 1, 0.1),
}
RINGS_OF_EACH_KIND = 2
# These are honest too, and come on top. Beside each ladder match they play a challenge.
BUSY, BUSY_SHARE, BUSY_CRASHES = "crashes in one of several games", 0.1, 0.05
# So do these pairs, who challenge each other as often as the busiest rings do, and play to win.
FRIENDS, PAIRS_OF_FRIENDS, FRIENDLY_SHARE = "often challenges one friend", 2, 0.5
SMALL_LADDERS = (3, 3, 3, 3, 3, 2, 5, 12)


@dataclass(eq=False)
class Player:
    who: rules.Who
    kind: str
    skill: float
    resigns: float = 0.01
    crashes: float = 0.005
    feeders: list["Player"] = field(default_factory=list)
    farmer: "Player | None" = None
    friend: "Player | None" = None
    rating: float = elo.START
    matches: int = 0
    free_at: float = 0
    last_opponent: str | None = None
    history: deque[rules.Played] = field(
        default_factory=lambda: deque(maxlen=rules.MATCHES_REMEMBERED)
    )
    moves: list[tuple[datetime, str]] = field(default_factory=list)

    def answered(self, start: datetime, end: datetime) -> set[str]:
        since = self.moves[bisect_left(self.moves, (start, "")) :]
        return {owner for at, owner in since if at <= end}


@dataclass
class Season:
    chance: Random
    players: list[Player]
    flagged: dict[str, set[str]] = field(default_factory=dict)
    """The kinds of finding that name each player or owner."""
    endings: list[tuple[float, int, Player, Player, str, bool]] = field(default_factory=list)
    serial: "count[int]" = field(default_factory=count)

    def run(self, hours: float) -> None:
        by_id = {player.who.player: player for player in self.players}
        for now in range(0, int(hours * 3600), TICK):
            while self.endings and self.endings[0][0] <= now:
                self._end(*heapq.heappop(self.endings))
            seekers = [
                Seeker(*each.who, "", each.rating, now - each.free_at, each.last_opponent)
                for each in self.players
                if each.free_at <= now
            ]
            for one, other in pair_off(seekers):
                self._meet(by_id[one.player], by_id[other.player], now)

    def _meet(self, one: Player, other: Player, now: float) -> None:
        """After a ladder match each rests a while. Some also make a challenge."""
        ends = self._start(one, other, now)
        for player, opponent in ((one, other), (other, one)):
            player.free_at = ends + self.chance.expovariate(1 / 900)
            player.last_opponent = opponent.who.player
            if player.feeders and self.chance.random() < RINGS[player.kind][2]:
                self._start(player, self.chance.choice(player.feeders), now, was_chosen=True)
            elif player.friend and self.chance.random() < FRIENDLY_SHARE:
                self._start(player, player.friend, now, was_chosen=True)
            elif player.kind == BUSY:
                others = [each for each in self.players if each.kind == BUSY and each is not player]
                self._start(player, self.chance.choice(others or [opponent]), now, was_chosen=True)

    def _start(self, one: Player, other: Player, now: float, was_chosen: bool = False) -> float:
        winner, loser, how = self._outcome(one, other)
        seconds = {"early": EARLY_SECONDS, "silent": SILENT_SECONDS}.get(how, MATCH_SECONDS)
        for mover, opponent in ((winner, loser), (loser, winner))[: 1 if how == "silent" else 2]:
            for after in range(0, seconds, 60):
                insort(mover.moves, (_time(now + after), opponent.who.owner))
        ending = (now + seconds, next(self.serial), winner, loser, how, was_chosen)
        heapq.heappush(self.endings, ending)
        return now + seconds

    def _outcome(self, one: Player, other: Player) -> tuple[Player, Player, str]:
        """The winner, the loser and the way of losing."""
        roll = self.chance.random
        for player, opponent in self.chance.sample([(one, other), (other, one)], 2):
            if player.farmer is opponent:
                return opponent, player, RINGS[player.kind][0]
            if roll() < player.crashes:
                return opponent, player, "silent"
            if roll() < player.resigns:
                return opponent, player, "early"
        if roll() < DRAW_SHARE:
            return one, other, "draw"
        one_wins = roll() < elo.expectation(one.skill, other.skill)
        return (one, other, "slow") if one_wins else (other, one, "slow")

    def _end(
        self, now: float, serial: int, winner: Player, loser: Player, how: str, was_chosen: bool
    ) -> None:
        pair, is_draw = (winner, loser), how == "draw"
        ks = [elo.k_factor(player.matches) for player in pair]
        gains = elo.changes([player.rating for player in pair], [1, 1 if is_draw else 2], ks)
        expected = elo.expectation(winner.rating, loser.rating)
        # The first timeout comes a minute into the match.
        silence = (_time(now - SILENT_SECONDS + 60), _time(now)) if how == "silent" else None
        is_early = how in ("early", "silent")
        is_outage = silence is not None and not loser.answered(*silence)
        for player, opponent, gain in zip(pair, pair[::-1], gains, strict=True):
            lost = player is loser and not is_draw
            played = rules.Played(
                series=str(serial),
                opponents=[opponent.who],
                beat=[] if lost or is_draw else [opponent.who],
                lost_to=[opponent.who] if lost else [],
                is_decisive=not is_draw,
                gave_up_early=lost and is_early,
                answered_nobody=lost and is_outage,
                silence=silence if lost else None,
                pool="rated",
                gain=gain,
                expected=expected if player is winner else 1 - expected,
                was_chosen=was_chosen,
                thrown_by=[loser.who] if is_early and not (lost or is_outage) else [],
            )
            player.rating, player.matches = player.rating + gain, player.matches + 1
            player.history.appendleft(played)
            history = list(player.history)
            for finding in rules.findings(player.who, history, player.answered, self._field):
                for named in filter(None, (finding.player, finding.other)):
                    self.flagged.setdefault(named, set()).add(finding.kind)

    def _field(self) -> int:
        return len({player.who.owner for player in self.players}) - 1

    def findings_on(self, player: Player) -> set[str]:
        return self.flagged.get(player.who.player, set()) | self.flagged.get(
            player.who.owner, set()
        )


def _time(seconds: float) -> datetime:
    return START + timedelta(seconds=seconds)


def simulate(seed: int, honest: int, hours: float) -> Season:
    chance, numbers = Random(seed), count()

    def player(kind: str, owner: str = "") -> Player:
        name = f"p{next(numbers)}"
        return Player(rules.Who(name, owner or name), kind, chance.gauss(1500, 200))

    players = []
    for kind, (share, resigns, crashes) in HONEST.items():
        for _each in range(round(honest * share)):
            players.append(player(kind))
            players[-1].resigns, players[-1].crashes = resigns, crashes
    for _each in range(round(honest * BUSY_SHARE)):
        players.append(player(BUSY))
        players[-1].crashes = BUSY_CRASHES
    for _each in range(PAIRS_OF_FRIENDS):
        players += [player(FRIENDS), player(FRIENDS)]
        players[-1].friend = players[-2]
    for kind in [*RINGS] * RINGS_OF_EACH_KIND:
        farmer = player(kind)
        for _each in range(RINGS[kind][1]):
            farmer.feeders.append(player(kind, owner=f"friend of {farmer.who.player}"))
            farmer.feeders[-1].farmer = farmer
        players += [farmer, *farmer.feeders]
    season = Season(chance, players)
    season.run(hours)
    return season


def simulate_small_ladder(seed: str, size: int, hours: float) -> Season:
    """Its players go wrong as the large ladder's do, in the same shares."""
    chance, players = Random(seed), []
    shares = [share for share, _resigns, _crashes in HONEST.values()]
    for number, (_share, resigns, crashes) in enumerate(
        chance.choices(list(HONEST.values()), shares, k=size)
    ):
        who = rules.Who(f"p{number}", f"p{number}")
        players.append(Player(who, _on_ladder_of(size), chance.gauss(1500, 200), resigns, crashes))
    season = Season(chance, players)
    season.run(hours)
    return season


def _on_ladder_of(size: int) -> str:
    return f"on a ladder of {size}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seasons", type=int, default=10)
    parser.add_argument("--honest", type=int, default=200)
    parser.add_argument("--hours", type=float, default=24)
    parser.add_argument("--first-seed", type=int, default=0)
    given = parser.parse_args()
    players: Counter[str] = Counter()
    flagged: Counter[str] = Counter()
    by_finding: defaultdict[str, Counter[str]] = defaultdict(Counter)
    matches = 0
    seeds = range(given.first_seed, given.first_seed + given.seasons)
    large = (simulate(seed, given.honest, given.hours) for seed in seeds)
    small = (
        simulate_small_ladder(f"{seed}.{number}", size, given.hours)
        for seed in seeds
        for number, size in enumerate(SMALL_LADDERS)
    )
    for season in chain(large, small):
        matches += sum(player.matches for player in season.players) // 2
        for player in season.players:
            players[player.kind] += 1
            flagged[player.kind] += bool(season.findings_on(player))
            by_finding[player.kind].update(season.findings_on(player))
    print(f"{given.seasons} seasons, {matches:,} matches")
    honest = [*HONEST, BUSY, FRIENDS, *map(_on_ladder_of, sorted(set(SMALL_LADDERS)))]
    for title, kinds in (("Colluders", list(RINGS)), ("Honest players", honest)):
        print(f"{title}: {sum(map(flagged.__getitem__, kinds))} of", end=" ")
        print(sum(map(players.__getitem__, kinds)), "flagged")
        for kind in kinds:
            reasons = ", ".join(f"{name} {n}" for name, n in by_finding[kind].most_common())
            print(f"  {kind:32}{flagged[kind]:4} of {players[kind]:<6}{reasons}")


if __name__ == "__main__":
    main()
