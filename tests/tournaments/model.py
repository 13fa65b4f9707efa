"""What an event should come to, worked out from the acts done to it and with none of its code."""

from dataclasses import dataclass, field

POINTS = {"1-0": (3, 0), "0-1": (0, 3), "draw": (1, 1), "0-0": (0, 0), "": (0, 0)}


@dataclass
class Entrant:
    status: str = "active"
    """What it would be, but for any disqualification."""
    disqualified: bool = False
    barred: bool = False
    takes_room: bool = True
    paid: bool = True
    paused: bool = False

    @property
    def is_in(self):
        return self.status == "active" and not self.disqualified


@dataclass
class Bout:
    round: int
    is_playoff: bool
    sides: list
    result: str = ""
    forfeit: str = ""
    """Its first result, if that came with no play."""
    walked_over: bool = False
    corrected: bool = False
    saw_play: bool = False
    is_unjudged: bool = False
    """Its absent sides are not yet no-shows."""
    has_started: bool = False
    worth: float = 1
    """Of a win in a bracket. A match for third lifts its winner only above its loser."""
    absent: list = field(default_factory=list)

    @property
    def was_played(self):
        if len(self.sides) == 1 or self.result in ("", "0-0"):
            return False
        return self.result != self.forfeit

    @property
    def winner(self):
        """In a playoff, where a draw goes to the higher seed."""
        return {"1-0": self.sides[0], "draw": self.sides[0], "0-1": self.sides[-1]}.get(self.result)

    def points_of(self, player):
        return POINTS[self.result][self.sides.index(player)]


@dataclass
class Model:
    entrants: dict = field(default_factory=dict)
    bouts: dict = field(default_factory=dict)

    def still_in(self):
        return {player for player, entrant in self.entrants.items() if entrant.is_in}

    def heads(self):
        return sum(each.takes_room and each.status != "left" for each in self.entrants.values())

    def bouts_of(self, player):
        return [bout for bout in self.bouts.values() if player in bout.sides]

    def in_round(self, number):
        return [bout for bout in self.bouts.values() if bout.round == number]

    def points(self, player):
        return sum(bout.points_of(player) for bout in self.bouts_of(player) if not bout.is_playoff)

    def places(self, tiebreak):
        """Each is one more than the number who did better."""
        merits = {}
        for player in self.still_in():
            bouts = self.bouts_of(player)
            knockouts = [bout for bout in bouts if bout.is_playoff]
            if any(bout.result == "0-0" and len(bout.sides) == 2 for bout in knockouts):
                continue
            if knockouts or self.points(player) or any(bout.was_played for bout in bouts):
                wins = sum(bout.worth for bout in knockouts if bout.winner == player)
                merits[player] = (bool(knockouts), wins, self.points(player), tiebreak[player])
        return {
            player: 1 + sum(other > merit for other in merits.values())
            for player, merit in merits.items()
        }
