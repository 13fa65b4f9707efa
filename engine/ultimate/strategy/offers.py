"""The best few moves of each kind, found without listing them all, and roughly what each gains."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from engine.memo import Memo
from engine.ultimate.blocks import PLACES_IN, markers, only, protected, with_marker
from engine.ultimate.grid import DIRECTIONS
from engine.ultimate.moves import MOVES, push, sandwich
from engine.ultimate.pieces import ANCHOR, EMPTY, Piece
from engine.ultimate.reach import binding_sentence, live_macros, reachable_macros
from engine.ultimate.state import State
from engine.ultimate.strategy.odds import Scene
from engine.values import Move

Offer: TypeAlias = tuple[float, Move]
"""The points that a move should gain on the board, and the move."""

_CELLS_OF_A_MACRO = 2
_EMP_MACROS = 4
_GUARDED_CELLS = 6


class Offers:
    """Each method gives valid moves of one kind, if the seat has a use of that kind ready.

    They lie in the `reach` macros where a marker gains most.
    """

    def __init__(self, state: State, seat: int, scene: Scene, reach: int) -> None:
        self._state, self._seat, self._scene, self._reach = state, seat, scene, reach
        self._grid = state.terms.grid
        self._doomed = state.nuke.macro if state.nuke else None
        self.is_bound = bool(state.relay or state.sentences[seat])
        self.cells = self._best_cells(self._macros("standard"))
        """The cells where a Standard gains most, as (gain, cell), best first."""

    def standard(self) -> list[Offer]:
        return [(gain, _MOVE_AT["standard", cell]) for gain, cell in self.cells]

    def anchor(self) -> list[Offer]:
        return [(gain, _MOVE_AT["anchor", cell]) for gain, cell in self._live_cells()]

    def guard(self, exposure: Callable[[int, int], float]) -> list[Offer]:
        """The Anchors that would keep something from an Overwrite, which a plain marker wouldn't.

        `exposure(macro, block)` is what the seat would stand to lose if the macro held that block.
        """
        state, grid, seat = self._state, self._grid, self._seat
        cells = self._live_cells()[:_GUARDED_CELLS]
        for macro in reachable_macros(state, seat, "anchor"):
            block = state.blocks[macro]
            if (loose := markers(block, seat) & ~protected(block)) and exposure(macro, block) > 0:
                cells += [(0.0, grid.cells_of[macro][place]) for place in PLACES_IN[loose]]
        offers = []
        for gain, cell in cells:
            macro, place = grid.macro_of[cell], grid.place_of[cell]
            plain = with_marker(state.blocks[macro], seat, place)
            if risk := exposure(macro, plain):
                left = exposure(macro, plain | ANCHOR[seat].bits << place)
                if left < risk:
                    kept = exposure(macro, state.blocks[macro]) - left
                    offers.append((gain + kept, _MOVE_AT["anchor", cell]))
        return offers

    def placement(self, rival_gain: Callable[[int], float]) -> list[Offer]:
        """`rival_gain` is what the next seat gains in a macro, or anywhere if that is sealed."""
        route_of = self._grid.route_of
        return [
            (gain - rival_gain(route_of[cell]), _MOVE_AT["placement", cell])
            for gain, cell in self._live_cells()
        ]

    def dictator(self, prisons: Mapping[int, Sequence[int]], most: int) -> list[Offer]:
        """`prisons` are each rival's open macros, with the one that it least wants last."""
        offers: list[Offer] = []
        for gain, cell in self._empty(self._live_cells())[:most]:
            # The move may seal its own macro, which would set a prisoner there free.
            here = self._grid.macro_of[cell]
            sentences = {
                str(rival): [macros[-2] if macros[-1] == here and macros[1:] else macros[-1]]
                for rival, macros in prisons.items()
            }
            offers.append((gain, {"type": "dictator", "cell": cell, "sentences": sentences}))
        return offers

    def bait(self) -> list[Offer]:
        cells = self._best_cells(self._macros("bait")) if self.is_bound else self._live_cells()
        return [(gain, _MOVE_AT["bait", cell]) for gain, cell in self._empty(cells)]

    def overwrite(self) -> list[Offer]:
        return self._overwrites(self._macros("overwrite"))

    def overwrite_in(self, macros: list[int]) -> list[Offer]:
        """Overwrites in these open macros, and in its best ones too if the seat is bound."""
        if self._state.dead_zones:
            live = live_macros(self._state)
            macros = [macro for macro in macros if macro in live]
        return self._overwrites([*macros, *self._macros("overwrite")] if self.is_bound else macros)

    def _overwrites(self, macros: Sequence[int]) -> list[Offer]:
        scene, blocks, offers = self._scene, self._state.blocks, []
        for macro in macros:
            ours, theirs = scene.pulls[macro]
            for gain, denial, place in scene.readings.thefts[blocks[macro]][:_CELLS_OF_A_MACRO]:
                move = _MOVE_AT["overwrite", self._grid.cells_of[macro][place]]
                offers.append((gain * ours + denial * theirs, move))
        return offers

    def mirror(self) -> list[Offer]:
        return self._mirrors(self._live_cells())

    def mirror_anywhere(self) -> list[Offer]:
        """Tries every empty cell, since the best pair may include no macro's best cell."""
        cells = self._grid.cells_of
        places = (cell for macro in self._macros("mirror") for cell in cells[macro])
        free = (cell for cell in places if self._state.cells[cell] is EMPTY)
        return self._mirrors([(self._gain_at(cell), cell) for cell in free])

    def _mirrors(self, cells: Sequence[tuple[float, int]]) -> list[Offer]:
        state, grid, offers = self._state, self._grid, []
        allowed, sentence = live_macros(state), binding_sentence(state, self._seat)
        for gain, cell in self._empty(cells):
            twin = grid.opposite(cell)
            macro = grid.macro_of[twin]
            if state.cells[twin] is EMPTY and macro in allowed and macro in (sentence or allowed):
                second = 0.0 if twin == cell else self._gain_at(twin)
                offers.append((gain + second, _MOVE_AT["mirror", cell]))
        return offers

    def sandwich(self) -> list[Offer]:
        return [
            (self._gain_at(cell) + sum(map(self._gain_at, caught)), _MOVE_AT["sandwich", cell])
            for cell, caught in sandwich.brackets(self._state, self._seat).items()
        ]

    def push(self, macros: int = 2) -> list[Offer]:
        """Pushes from only the best few macros, because each one has to be walked."""
        state, offers = self._state, []
        for macro in self._macros("push")[:macros]:
            for cell in self._grid.cells_of[macro]:
                for direction in () if state.cells[cell] is EMPTY else DIRECTIONS:
                    if not isinstance(path := push.walk(state, cell, direction), str):
                        move = {"type": "push", "cell": cell, "direction": direction}
                        offers.append((self._gain_of(push.shoved(state, path)), move))
        return offers

    def nuke(self) -> list[Offer]:
        if self._state.nuke:
            return []
        blocks = self._state.blocks
        return [
            (
                self._gain_in(macro, only(blocks[macro], protected(blocks[macro]))),
                self._strike("nuke", macro),
            )
            for macro in self._macros("nuke")
        ]

    def defusal(self) -> list[Offer]:
        macro = self._doomed
        if macro is None or macro not in live_macros(self._state):
            return []
        block = self._state.blocks[macro]
        return [(-self._gain_in(macro, only(block, protected(block))), self._strike("emp", macro))]

    def emp(self) -> list[Offer]:
        """An EMP on each of the seat's best macros, which gains by the decoys that it clears."""
        offers = []
        for macro in self._macros("emp")[:_EMP_MACROS]:
            move = self._strike("emp", macro)
            offers.append((self._gain_of(self._pieces_after(move)), move))
        return offers

    def gravity(self, directions: Sequence[str]) -> list[Offer]:
        if not MOVES["gravity"].choices(self._state, self._seat):
            return []
        moves: list[Move] = [{"type": "gravity", "direction": way} for way in directions]
        return [(self._gain_of(self._pieces_after(move)), move) for move in moves]

    def _macros(self, kind: str) -> Sequence[int]:
        order = self._scene.order
        if self.is_bound or self._state.dead_zones:
            allowed = set(reachable_macros(self._state, self._seat, kind))
            order = [macro for macro in order if macro in allowed]
        return order[: self._reach]

    def _best_cells(self, macros: Sequence[int]) -> list[tuple[float, int]]:
        pulls, readings, blocks = self._scene.pulls, self._scene.readings, self._state.blocks
        each = _CELLS_OF_A_MACRO if len(macros) > 2 else 2 * _CELLS_OF_A_MACRO
        found = []
        for macro in macros:
            ours, theirs = (0.0, 0.0) if macro == self._doomed else pulls[macro]
            cells = self._grid.cells_of[macro]
            for gain, denial, place in readings.free[blocks[macro]][:each]:
                found.append((gain * ours + denial * theirs, cells[place]))
        found.sort(reverse=True)
        return found

    def _live_cells(self) -> list[tuple[float, int]]:
        if not self._state.dead_zones:
            return self.cells
        live, macro_of = live_macros(self._state), self._grid.macro_of
        return [(gain, cell) for gain, cell in self.cells if macro_of[cell] in live]

    def _empty(self, cells: Sequence[tuple[float, int]]) -> list[tuple[float, int]]:
        board = self._state.cells
        return [found for found in cells if board[found[1]] is EMPTY]

    def _strike(self, kind: str, macro: int) -> Move:
        return {"type": kind, "cell": self._grid.centre_of[macro], "macro": macro}

    def _pieces_after(self, move: Move) -> Mapping[int, Piece]:
        return MOVES[move["type"]].resolve(self._state, self._seat, move).pieces

    def _gain_at(self, cell: int) -> float:
        macro = self._grid.macro_of[cell]
        if macro == self._doomed:
            return 0.0
        gain, denial, _ = self._scene.readings.at[
            self._state.blocks[macro], self._grid.place_of[cell]
        ]
        ours, theirs = self._scene.pulls[macro]
        return gain * ours + denial * theirs

    def _gain_of(self, pieces: Mapping[int, Piece]) -> float:
        grid, state = self._grid, self._state
        blocks: dict[int, int] = {}
        for cell, piece in pieces.items():
            macro = grid.macro_of[cell]
            change = piece.bits - state.cells[cell].bits << grid.place_of[cell]
            blocks[macro] = blocks.get(macro, state.blocks[macro]) + change
        return sum(self._gain_in(m, block) for m, block in blocks.items() if m != self._doomed)

    def _gain_in(self, macro: int, block: int) -> float:
        """The points that the seat would gain if the macro came to hold that block."""
        before, after = self._scene.odds[self._state.blocks[macro]], self._scene.odds[block]
        gain = after[self._seat] - before[self._seat]
        ours, theirs = self._scene.pulls[macro]
        return gain * ours + (sum(before) - sum(after) + gain) * theirs


_MOVE_AT: Memo[tuple[str, int], Move] = Memo(lambda key: {"type": key[0], "cell": key[1]})
