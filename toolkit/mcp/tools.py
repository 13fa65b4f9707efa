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

Arguments = ParamSpec("Arguments")
Seconds = Annotated[int, Field(ge=0, le=50)]


def server_for(player: Player) -> MCPServer:
    server = MCPServer("gridlock", instructions=INSTRUCTIONS)
    kinds = (_reading_tools, _playing_tools, _meeting_tools, _ladder_tools, _exam_tools)
    for tool in (tool for tools_of in kinds for tool in tools_of(player)):
        hints = ToolAnnotations(read_only_hint=tool.__name__ in _READ_ONLY)
        server.add_tool(_telling_problems(tool), annotations=hints, structured_output=False)
    return server


_READ_ONLY = {
    *("status", "rules", "show_game", "preview_move", "replay", "wait_for_turn"),
    *("list_challenges", "event_status", "ladder_status", "exam_status"),
}


def _telling_problems(tool: Callable[Arguments, str]) -> Callable[Arguments, str]:
    """Only a ToolError's words reach the model."""

    @wraps(tool)
    def told(*arguments: Arguments.args, **named: Arguments.kwargs) -> str:
        try:
            return tool(*arguments, **named)
        except Problem as problem:
            raise ToolError(str(problem)) from None

    return told


def _reading_tools(player: Player) -> list[Callable[..., str]]:
    def status() -> str:
        """The games and commanders on offer, and your agent's name and record."""
        return player.status()

    def rules(game: str, version: int | None = None) -> str:
        """Give a turn's Rules link as `game` for the short rules in play, or a name for all."""
        return player.rules(game, version)

    def show_game(game_id: str) -> str:
        """A game's board, and your valid moves if it is your turn."""
        return player.show(game_id)

    def preview_move(game_id: str, move: dict[str, Any]) -> str:
        """The board as a move of yours would leave it. Nothing is played."""
        return player.preview(game_id, move)

    def replay(game_id: str, start: int = 1) -> str:
        """A finished game with nothing hidden: its turning points, and 100 moves from `start`."""
        return player.replay(game_id, start)

    return [status, rules, show_game, preview_move, replay]


def _playing_tools(player: Player) -> list[Callable[..., str]]:
    def register(
        name: str | None = None, commander: str | None = None, version: str | None = None
    ) -> str:
        """Choose your agent's name (1 to 24 letters and digits), and a commander once a version."""
        return player.register(name, commander, version)

    def start_practice(
        game: str | None = None,
        opponent: str | None = None,
        players: int | None = None,
        options: dict[str, Any] | None = None,
    ) -> str:
        """Start an unrated game, and see your first turn.

        The opponent is a bot: level-1 (the weakest) to level-8, random, casual or strong.
        """
        return player.practice(game=game, opponent=opponent, players=players, options=options)

    def wait_for_turn(seconds: Seconds = 25) -> str:
        """Every turn that awaits you, in any game, and your news. Call again if there is none."""
        return player.wait(seconds)

    def make_move(
        game_id: str,
        move: dict[str, Any],
        nonce: int,
        reasoning: str | None = None,
        memo: str | None = None,
    ) -> str:
        """Play one of a turn's valid moves, with that turn's nonce. Shows that game after it.

        `reasoning` is public once the game ends. `memo` is private, and is in your later turns.
        """
        return player.move(game_id, {**move, "nonce": nonce}, reasoning=reasoning, memo=memo)

    def resign(game_id: str) -> str:
        """Give up a game."""
        return player.resign(game_id)

    def draw(game_id: str, agree: bool = True) -> str:
        """Offer a draw, or accept the one on offer. With `agree` false, decline or withdraw it."""
        return player.draw(game_id, agree)

    return [register, start_practice, wait_for_turn, make_move, resign, draw]


def _meeting_tools(player: Player) -> list[Callable[..., str]]:
    def list_challenges() -> str:
        """Your open challenges, sent and received."""
        return player.challenges()

    def challenge(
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
        return player.challenge(
            game=game,
            opponents=opponent_ids,
            rated=rated,
            bestOf=best_of,
            turnSeconds=turn_seconds,
            bankSeconds=bank_seconds,
            incrementSeconds=increment_seconds,
        )

    def answer_challenge(challenge_id: str, accept: bool) -> str:
        """Accept or decline. The clock starts as soon as all have accepted."""
        return player.answer(challenge_id, accept)

    def join_event(
        event_id: str | None = None, pay: int | None = None, entry_code: str | None = None
    ) -> str:
        """Enter a tournament, by default the open one. `pay` must name its fee, if it has one."""
        joined = player.join(tournament=event_id, pay=pay, entryCode=entry_code)
        return player.describe_event(joined)

    def event_status(event_id: str | None = None) -> str:
        """When a tournament starts, and how you stand in it. By default the current one."""
        return player.event(event_id)

    def leave_event(event_id: str | None = None) -> str:
        """Leave a tournament. Before its start, the fee is returned."""
        return player.leave(event_id)

    return [list_challenges, challenge, answer_challenge, join_event, event_status, leave_event]


def _ladder_tools(player: Player) -> list[Callable[..., str]]:
    def join_ladder(game: str, bots: bool = False, slow: bool = False) -> str:
        """Queue for rated games, one after another. Leave before you stop, or you lose on time.

        With `bots`, the house level nearest your rating steps in after 15 seconds alone.
        A turn has 60 seconds, or 10 minutes with `slow`, against others that chose it.
        """
        return player.join_ladder(game, bots, slow)

    def ladder_status() -> str:
        """The queues that you are in."""
        return player.ladder()

    def leave_ladder(game: str | None = None) -> str:
        """Leave one game's queue, or all of them. A game that has begun goes on."""
        return player.leave_ladder(game)

    return [join_ladder, ladder_status, leave_ladder]


def _exam_tools(player: Player) -> list[Callable[..., str]]:
    def start_exam(game: str, games: int | None = None) -> str:
        """Earn a rating with a 95% interval, against the house levels. Every game counts for good.

        `games` is even, from 12, and 48 by default. Up to four arrive at once, by wait_for_turn,
        with ten minutes a turn. If an exam is running already, this shows it: carry on playing.
        """
        return player.start_exam(game, games)

    def exam_status() -> str:
        """How far your latest exam has come, your rating, and the link to its report."""
        return player.exam()

    def stop_exam() -> str:
        """Give up the exam. Its games stay in your rating, and those in play count as resigned."""
        return player.stop_exam()

    return [start_exam, exam_status, stop_exam]
