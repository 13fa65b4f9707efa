"""A puzzle's whole solution as JSON, so that playing it through needs no search and no bot."""

from functools import cache
from typing import Any, TypeAlias, TypedDict

from engine.game import Game
from engine.puzzle.mining import Puzzle
from engine.puzzle.prover import Prover, Verdict
from engine.values import Move

MOST_NODES = 250


class Branch(TypedDict):
    move: Move
    reply: list[Move]
    """The other side's best defence. It is empty while the solver's turn goes on."""
    next: int | None
    """The node that follows, or None once the game is won."""


Script: TypeAlias = list[list[Branch]]
"""Nodes, from the puzzle's position on. Each lists every move that still wins in time."""


class Unscriptable(Exception):
    """There are too many ways to win, or one of them could be neither proved nor refuted."""


def write_script(
    puzzle: Puzzle, most_positions: int, notes: dict[str, int] | None = None
) -> Script:
    """Raises Unscriptable or OutOfPositions."""
    rules, seat = puzzle.game.rules, puzzle.seat
    prover = Prover(rules, puzzle.game.state, seat, most_positions, notes)
    script: Script = []

    @cache
    def node_at(state: Any, turns: int) -> int:
        if len(script) == MOST_NODES:
            raise Unscriptable
        number = len(script)
        script.append([])
        for move in rules.valid_moves(state, seat):
            verdict = prover.verdict_after(state, seat, move, turns)
            if verdict is Verdict.LUCKY:
                raise Unscriptable
            if verdict:
                after, turns_left = prover.step(state, seat, move, turns)
                reply, after = _best_defence(prover, after, turns_left)
                following = node_at(after, turns_left) if rules.to_move(after) else None
                script[number].append({"move": move, "reply": reply, "next": following})
        return number

    node_at(puzzle.game.state, puzzle.turns)
    return script


def _best_defence(prover: Prover, state: Any, turns: int) -> tuple[list[Move], Any]:
    """The turn that puts the loss off longest, and of those, the one that looks best."""
    rules, defender, reply = prover.rules, 1 - prover.seat, []
    while defender in rules.to_move(state):
        options = [
            (move, prover.step(state, defender, move, turns)[0])
            for move in rules.valid_moves(state, defender)
        ]
        options.sort(key=lambda option: _hope(prover, option[1]), reverse=True)
        holding_out = (
            option
            for sooner in reversed(range(turns))
            for option in options
            if not prover.verdict(option[1], sooner)
        )
        move, state = next(holding_out, options[0])
        reply.append(move)
    return reply, state


def _hope(prover: Prover, state: Any) -> tuple[bool, float]:
    is_on = bool(prover.rules.to_move(state))
    return is_on, prover.rules.appraise(state, 1 - prover.seat) if is_on else 0.0


def branch_for(game: Game, node: list[Branch], move: Move) -> Branch | None:
    """The branch that a valid move takes, however it is spelled, or None if it doesn't win."""
    number = game.rules.encode_action(move, 2)
    return next((b for b in node if game.rules.encode_action(b["move"], 2) == number), None)


def shortest_line(script: Script, start: int = 0) -> list[Branch]:
    @cache
    def line_from(node: int | None) -> tuple[Branch, ...]:
        if node is None:
            return ()
        return min(((branch, *line_from(branch["next"])) for branch in script[node]), key=len)

    return list(line_from(start))
