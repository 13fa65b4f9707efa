"""Forced wins in Tactics: when the fog hides nothing, and when a win is plainly out of reach."""

from collections.abc import Sequence
from random import Random

from engine.proof_guide import MOST_TURNS, MoveLister, ProofGuide
from engine.tactics import constants, fog, legality, options, shop
from engine.tactics.board import BIT, NOWHERE, SQUARES, TERRAIN, blade_of
from engine.tactics.constants import NEXUS, PHANTOM, PIECES
from engine.tactics.state import State, mover
from engine.values import Json, Move, View

UNSEEN_ITEMS = frozenset({"mine", "overclock"})
"""Even a scout doesn't tell where these are, or how many are left."""
MOST_WEIGHT = 10
"""The most pieces in a long proof. An enemy counts twice, as all of its moves must be tried."""
FEW_MOVES = 30


class TacticsGuide(ProofGuide):
    puzzle_positions = {"tactics": (3_000, 20_000, 150_000)}

    def __init__(self, rules: MoveLister, state: State, seat: int) -> None:
        super().__init__(rules, state, seat)
        blade = blade_of(state.terms.perks[seat].blade_reach)
        walls = TERRAIN[state.terms.map].walls
        # By square and piece: all that it could attack from there if no piece stood in its way.
        self._reach = [
            legality.covers([square] * len(PIECES), blade, walls) for square in (*SQUARES, NOWHERE)
        ]

    @staticmethod
    def deal(chance: Random) -> tuple[Json, list[Move]]:
        """Both seats buy a scout. Only the `sly` one, if there is one, may have unseen items."""
        sly = chance.choice([0, 1, None, None])
        perks = constants.EDITIONS[constants.LATEST].perks
        plain = [key for key, perk in perks.items() if UNSEEN_ITEMS.isdisjoint(perk.free_items)]
        commanders = [chance.choice(list(perks) if seat == sly else plain) for seat in (0, 1)]
        dealt = {"map": chance.choice(list(constants.MAPS)), "commanders": commanders}
        buys = []
        for seat, commander in enumerate(commanders):
            gold = constants.GOLD + perks[commander].gold
            baskets = [
                basket
                for basket in shop.affordable(gold, constants.LATEST)
                if "scout" in basket and (seat == sly or UNSEEN_ITEMS.isdisjoint(basket))
            ]
            buys.append({"buy": list(chance.choice(baskets))})
        return dealt, buys

    @staticmethod
    def provable_turns(view: View, seat: int) -> int:
        """A scout shows true HP and the enemy's basket, which leaves only its phantom to find."""
        if view["phase"] != "play" or view["enemyPurchases"] is None:
            return 0
        perk = constants.EDITIONS[options.version_seen(view)].perks[view["commanders"][1 - seat]]
        items = shop.items_of(tuple(view["enemyPurchases"]), perk)
        accounted_for = {*view["lost"][1 - seat], *(piece["id"] for piece in view["enemyPieces"])}
        return MOST_TURNS if UNSEEN_ITEMS.isdisjoint(items) and "phantom" in accounted_for else 0

    def suits_a_long_proof(self, view: View, moves: Sequence[Move]) -> bool:
        """Each further action, piece or item multiplies the cost, and so does a slow ending."""
        nodes = sum(node["owner"] == "you" for node in view["nodes"])
        return (
            view["actionsRemaining"] == 1
            and len(view["yourPieces"]) + 2 * len(view["enemyPieces"]) <= MOST_WEIGHT
            and not any(view["inventory"].values())
            and not view["domination"][self.seat]
            and nodes + any("claimsNode" in move for move in moves) < constants.DOMINATION_NODES
            and view["turn"] + 2 * MOST_TURNS <= constants.TURN_LIMIT
        )

    def is_quiet_ending(self, moves: Sequence[Move]) -> bool:
        """With few pieces left, a nexus is often trapped by a step that threatens nothing."""
        return len(moves) <= FEW_MOVES

    def is_foreseen(self, before: State, move: Move, after: State) -> bool:
        """The enemy's turn must end with its phantom dead or in sight."""
        enemy = after.sides[1 - self.seat]
        if not enemy.hp[PHANTOM] or after.turn == before.turn or mover(after) != self.seat:
            return True
        return bool(BIT[enemy.squares[PHANTOM]] & fog.watched(after.sides[self.seat]))

    def may_win(self, state: State, turns: int) -> bool:
        """The enemy can always pass, so the seat's last turn must work on the board as it is."""
        if turns > 1:
            return True
        own, is_moving = state.sides[self.seat], mover(state) == self.seat
        if state.turn + 2 * turns - is_moving >= constants.TURN_LIMIT:
            return True
        count = own.domination
        if not is_moving:
            count = count + 1 if own.nodes.bit_count() >= constants.DOMINATION_NODES else 0
        if count + turns >= constants.DOMINATION_TURNS:
            return True
        return bool(turns) and self._may_kill(state, is_moving)

    def _may_kill(self, state: State, is_moving: bool) -> bool:
        """Each piece strikes once in a turn, from where it stands, for one HP or a shield."""
        own, enemy = state.sides[self.seat], state.sides[1 - self.seat]
        actions, acted = (state.actions, state.acted) if is_moving else (constants.TURN_ACTIONS, 0)
        actions += bool(own.charges) and not (is_moving and state.overclocked)
        reaches = [
            self._reach[square][piece]
            for piece, square in enumerate(own.squares)
            if not acted >> piece & 1
        ]
        escort_blows, escort_is_in_reach = 0, True
        for piece, hp in enumerate(enemy.hp):
            if hp:
                blows, target = hp + (enemy.shields >> piece & 1), BIT[enemy.squares[piece]]
                is_in_reach = blows <= sum([1 for reach in reaches if reach & target])
                if piece != NEXUS:
                    escort_blows += blows
                    escort_is_in_reach &= is_in_reach
                elif is_in_reach and blows <= actions:
                    return True
        return escort_is_in_reach and escort_blows <= actions

    def moves(self, state: State, mover: int) -> list[Move]:
        moves = self.rules.valid_moves(state, mover)
        # A move with a note captures, hits or claims.
        return [move for move in moves if len(move) > 2] + [m for m in moves if len(m) <= 2]
