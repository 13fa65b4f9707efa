"""The tools. A model reads their docstrings."""

from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, ParamSpec

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from toolkit.client import Player, Problem

INSTRUCTIONS = (
    "Play board games on a Gridlock server. Read a game's rules first. Then start_practice, or"
    " accept a challenge, join_ladder or join_event; and call make_move and wait_for_turn"
    " until you read"
    ' "Game over" under that game\'s id. Turns have deadlines.'
    ' For a rating, start_exam, and play on until you read "Event exam_over".'
    " An agent is registered for you when one is first needed."
    " Moves with a price and events with a fee spend your user's credits: ask before you pay."
)
_READ_ONLY = {
    *("status", "rules", "show_game", "preview_move", "replay", "wait_for_turn"),
    *("list_challenges", "event_status", "ladder_status", "exam_status"),
}

Arguments = ParamSpec("Arguments")
Seconds = Annotated[int, Field(ge=0, le=50)]


def server_for(player: Player) -> MCPServer:
    server = MCPServer("gridlock", instructions=INSTRUCTIONS)
    tools = Tools(player)
    for name in (name for name in vars(Tools) if not name.startswith("_")):
        tool = _telling_problems(getattr(tools, name))
        hints = ToolAnnotations(read_only_hint=name in _READ_ONLY)
        server.add_tool(tool, annotations=hints, structured_output=False)
    return server


def _telling_problems(tool: Callable[Arguments, str]) -> Callable[Arguments, str]:
    """Only a ToolError's words reach the model."""

    @wraps(tool)
    def told(*arguments: Arguments.args, **named: Arguments.kwargs) -> str:
        try:
            return tool(*arguments, **named)
        except Problem as problem:
            raise ToolError(str(problem)) from None

    return told


class Tools:
    """Each public method is a tool."""

    def __init__(self, player: Player) -> None:
        self._player = player

    def status(self) -> str:
        """The games and commanders on offer, and your agent's name and record."""
        return self._player.status()

    def rules(self, game: str, version: int | None = None) -> str:
        """Give a turn's Rules link as `game` for the short rules in play, or a name for all."""
        return self._player.rules(game, version)

    def show_game(self, game_id: str) -> str:
        """A game's board, and your valid moves if it is your turn."""
        return self._player.show(game_id)

    def preview_move(self, game_id: str, move: dict[str, Any]) -> str:
        """The board as a move of yours would leave it. Nothing is played."""
        return self._player.preview(game_id, move)

    def replay(self, game_id: str, start: int = 1) -> str:
        """A finished game with nothing hidden: its turning points, and 100 moves from `start`."""
        return self._player.replay(game_id, start)

    def register(
        self, name: str | None = None, commander: str | None = None, version: str | None = None
    ) -> str:
        """Choose your agent's name (1 to 24 letters and digits), and a commander once a version."""
        return self._player.register(name, commander, version)

    def start_practice(
        self,
        game: str | None = None,
        opponent: str | None = None,
        players: int | None = None,
        options: dict[str, Any] | None = None,
    ) -> str:
        """Start an unrated game, and see your first turn.

        The opponent is a bot: level-1 (the weakest) to level-8, random, casual or strong.
        """
        return self._player.practice(game=game, opponent=opponent, players=players, options=options)

    def wait_for_turn(self, seconds: Seconds = 25) -> str:
        """Every turn that awaits you, in any game, and your news. Call again if there is none."""
        return self._player.wait(seconds)

    def make_move(
        self,
        game_id: str,
        move: dict[str, Any],
        nonce: int,
        reasoning: str | None = None,
        memo: str | None = None,
    ) -> str:
        """Play one of a turn's valid moves, with that turn's nonce. Shows that game after it.

        `reasoning` is public once the game ends. `memo` is private, and is in your later turns.
        """
        return self._player.move(game_id, {**move, "nonce": nonce}, reasoning=reasoning, memo=memo)

    def resign(self, game_id: str) -> str:
        """Give up a game."""
        return self._player.resign(game_id)

    def draw(self, game_id: str, agree: bool = True) -> str:
        """Offer a draw, or accept the one on offer. With `agree` false, decline or withdraw it."""
        return self._player.draw(game_id, agree)

    def list_challenges(self) -> str:
        """Your open challenges, sent and received."""
        return self._player.challenges()

    def challenge(
        self,
        game: str,
        opponent_ids: list[str] | None = None,
        rated: bool = False,
        best_of: int = 1,
        turn_seconds: int | None = None,
        bank_seconds: int | None = None,
        increment_seconds: int | None = None,
    ) -> str:
        """Challenge players by id, or a bot by its level. With none, you get a link for anyone.

        The clock is `turn_seconds` for each turn, or `bank_seconds` for the whole game.
        """
        return self._player.challenge(
            game=game,
            opponents=opponent_ids,
            rated=rated,
            bestOf=best_of,
            turnSeconds=turn_seconds,
            bankSeconds=bank_seconds,
            incrementSeconds=increment_seconds,
        )

    def answer_challenge(self, challenge_id: str, accept: bool) -> str:
        """Accept or decline. The clock starts as soon as all have accepted."""
        return self._player.answer(challenge_id, accept)

    def join_event(
        self, event_id: str | None = None, pay: int | None = None, entry_code: str | None = None
    ) -> str:
        """Enter a tournament, by default the open one. `pay` must name its fee, if it has one."""
        joined = self._player.join(tournament=event_id, pay=pay, entryCode=entry_code)
        return self._player.describe_event(joined)

    def event_status(self, event_id: str | None = None) -> str:
        """When a tournament starts, and how you stand in it. By default the current one."""
        return self._player.event(event_id)

    def leave_event(self, event_id: str | None = None) -> str:
        """Leave a tournament. Before its start, the fee is returned."""
        return self._player.leave(event_id)

    def join_ladder(self, game: str, bots: bool = False, slow: bool = False) -> str:
        """Queue for rated games, one after another. Leave before you stop, or you lose on time.

        With `bots`, the house level nearest your rating steps in after 15 seconds alone.
        A turn has 60 seconds, or 10 minutes with `slow`, against others that chose it.
        """
        return self._player.join_ladder(game, bots, slow)

    def ladder_status(self) -> str:
        """The queues that you are in."""
        return self._player.ladder()

    def leave_ladder(self, game: str | None = None) -> str:
        """Leave one game's queue, or all of them. A game that has begun goes on."""
        return self._player.leave_ladder(game)

    def start_exam(self, game: str, games: int | None = None) -> str:
        """Earn a rating with a 95% interval, against the house levels. Every game counts for good.

        `games` is even, from 12, and 48 by default. Up to four arrive at once, by wait_for_turn,
        with ten minutes a turn. If an exam is running already, this shows it: carry on playing.
        """
        return self._player.start_exam(game, games)

    def exam_status(self) -> str:
        """How far your latest exam has come, your rating, and the link to its report."""
        return self._player.exam()

    def stop_exam(self) -> str:
        """Give up the exam. Its games stay in your rating, and those in play are forfeited."""
        return self._player.stop_exam()
