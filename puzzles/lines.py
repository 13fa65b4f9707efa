"""Plays moves along a stored puzzle's script. Nothing here searches."""

import engine
from engine.puzzle.script import Script, branch_for, shortest_line
from engine.values import Move
from puzzles.models import Puzzle


class Line:
    """A puzzle after some right moves. `positions` has its start, and one for each action since."""

    def __init__(self, puzzle: Puzzle, moves: list[Move]) -> None:
        self._script: Script = puzzle.script
        self._node: int | None = 0
        self.positions = [engine.load(puzzle.position)]
        self.seat = self.game.to_move[0]
        self.turns_left = puzzle.turns
        self.moves: list[Move] = []
        for move in moves:
            self.play(move)

    @property
    def game(self) -> engine.Game:
        return self.positions[-1]

    @property
    def is_won(self) -> bool:
        return self._node is None

    def after(self, move: Move) -> engine.Game:
        """Raises IllegalMove. The line stays as it is."""
        game = self.game.copy()
        game.play(self.seat, move)
        return game

    def play(self, move: Move) -> bool:
        """Makes a valid move and the defence against it, or gives False if it doesn't win."""
        if self._node is None:
            return False
        if (branch := branch_for(self.game, self._script[self._node], move)) is None:
            return False
        game = self.game.copy()
        self.moves.append(game.play(self.seat, move))
        self.positions.append(game)
        for reply in branch["reply"]:
            game = game.copy()
            game.play(1 - self.seat, reply)
            self.positions.append(game)
        self.turns_left -= bool(branch["reply"])
        self._node = branch["next"]
        return True

    def play_to_the_end(self) -> None:
        if self._node is not None:
            for branch in shortest_line(self._script, self._node):
                self.play(branch["move"])
