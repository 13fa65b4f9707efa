"""Seeded random games of everything in the catalogue. A new game joins by being registered."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

import engine
from engine.catalogue import EVERY_VERSION

MOST_ACTIONS = 3000
SAMPLES = 6
JUNK = [None, True, False, -1, 10**30, 1.5, "", "\u0000", [], [[]], [None], {}, {"": {}}]


def pick_move(moves, chance):
    """A kind of move first and then one of that kind, so that rare kinds get played."""
    by_kind = {}
    for move in moves:
        by_kind.setdefault((move.get("type"), move.get("action"), *move), []).append(move)
    return chance.choice(chance.choice(list(by_kind.values())))


def random_action(game, chance):
    """Mostly a move, and now and then a timeout."""
    seat = chance.choice(game.to_move)
    moves = game.valid_moves(seat)
    assert moves, f"Seat {seat} is to move on turn {game.turn_number}, and has no valid move."
    if chance.random() < 0.04:
        return {"seat": seat, "timeout": True}
    return {"seat": seat, "move": pick_move(moves, chance)}


def outcome(act, *arguments):
    try:
        return "accepted", act(*arguments)
    except engine.IllegalMove as refusal:
        return refusal.code, refusal.message


def twin_of(game, seat, chance):
    """A position that looks the same to the seat, with all that is hidden drawn afresh."""
    return engine.Game(game.rules, game.setup, game.rules.imagine(game.view(seat), seat, chance))


def viewers(game):
    return [*range(game.setup.players), None]


def known_to(game, viewer):
    """All that a viewer can learn of a position, as text, so that even the order of keys counts."""
    view = game.view(viewer)
    return repr([game.turn(viewer), game.history(viewer), game.events(viewer), view])


@dataclass
class Run:
    """One game, played once and then shared by every test."""

    name: str
    players: int
    label: str
    options: dict
    version: int

    def __str__(self):
        return f"{self.name}-{self.players}-{self.label}" + f"-v{self.version}" * (self.version > 1)

    @property
    def seed(self):
        return f"secret-of-{self}"

    def new_game(self):
        return engine.new_game(self.name, self.players, self.seed, self.version, **self.options)

    @cached_property
    def _played(self):
        game, chance = self.new_game(), Random(str(self))
        positions, actions = [game.copy()], []
        while game.to_move and len(actions) < MOST_ACTIONS:
            if self.players > 2 and self.options and len(actions) == 20:
                action = {"seat": chance.randrange(self.players), "resign": True}
            else:
                action = random_action(game, chance)
            engine.apply_actions(game, [action])
            actions.append(action)
            positions.append(game.copy())
        return positions, actions

    @property
    def actions(self):
        return self._played[1]

    def position(self, index):
        """After that many actions."""
        return self._played[0][index].copy()

    @property
    def end(self):
        return self.position(-1)

    def sample_indexes(self):
        """The start, then ever wider apart: openings hold the most kinds of move."""
        last = len(self.actions) - 1
        return sorted({0, *(round(last ** (step / (SAMPLES - 1))) for step in range(1, SAMPLES))})

    def samples(self):
        """A few positions in play, each with the seat that acted next."""
        return [(self.position(at), self.actions[at]["seat"]) for at in self.sample_indexes()]


def _variations(rules, players):
    """The defaults, each choice that a lobby offers, and each switch that a server may turn on."""
    yield "default", {}
    for option in rules.options:
        default = option.default(players)
        if option.source == "server" and default is False:
            yield option.name, {option.name: True}
        for choice in option.choices:
            value = choice.value(players)
            if option.source == "profile":
                value = [value] * players
            if value != default:
                yield choice.key, {option.name: value}


def _all_runs():
    for rules in EVERY_VERSION:
        for players in rules.player_counts:
            if rules.is_superseded and players > 2:
                continue  # These are the dearest runs, and no version has changed their rules.
            for label, options in _variations(rules, players):
                run = Run(rules.name, players, label, options, rules.version)
                try:
                    run.new_game()
                except ValueError:
                    continue  # Not for this many players. A test checks that it suits some number.
                yield run


RUNS = list(_all_runs())
