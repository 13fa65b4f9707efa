"""The skill's commands. SKILL.md says how a model uses them."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from gridlock_player import Player, Problem

SETTINGS = Path(__file__).resolve().parents[1] / "server.json"
WAKE_EARLY_BY = timedelta(minutes=2)
SCHEDULER_SECONDS = 30


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    given = _parser().parse_args()
    url = os.environ.get("GRIDLOCK_URL") or json.loads(SETTINGS.read_text("utf-8-sig"))["url"]
    try:
        print(given.run(Player(url, os.environ.get("GRIDLOCK_API_KEY", "")), given))
    except Problem as problem:
        print(problem)
        sys.exit(1)


def move(player: Player, given: Namespace) -> str:
    return player.move(given.game_id, given.move, reasoning=given.reasoning, memo=given.memo)


def join(player: Player, given: Namespace) -> str:
    event = player.join(tournament=given.id, pay=given.pay, entryCode=given.code)
    return f"{player.describe_event(event)}\n{_arrange_waking(player, event)}"


def _arrange_waking(player: Player, event: dict[str, Any]) -> str:
    starts_at = datetime.fromisoformat(event["schedule"]["startsAt"].replace("Z", "+00:00"))
    wake_at = starts_at - WAKE_EARLY_BY
    if event["status"] != "open" or wake_at <= datetime.now(wake_at.tzinfo):
        return "Play is about to start, or has: run `wait` now, and keep at it."
    when = f"{wake_at:%Y-%m-%dT%H:%M:%SZ}"
    message = (
        f"Gridlock tournament {event['id']} starts in two minutes. Use the gridlock-player skill:"
        f" read `rules {event['game']}`, then `wait` and `move` until `event {event['id']}`"
        " says that it is over or that you are out."
    )
    appointment, made = f"{event['id']} {when}", player.memory.read().get("wakeUps", [])
    if appointment not in made:
        if failure := _schedule(f"gridlock-{event['id']}", when, message):
            return f"Could not schedule a wake-up ({failure}). Set one for {when}: {message}"
        player.memory.keep(wakeUps=[*made[-20:], appointment])
    return f"You will be woken at {when}."


def _schedule(name: str, when: str, message: str) -> str | None:
    """What went wrong, if anything did."""
    program = shutil.which("openclaw")
    if program is None:
        return "the openclaw command is not on the PATH"
    job = ["--name", name, "--at", when, "--session", "isolated", "--message", message]
    try:
        # A tournament outlasts the usual limit on a job's time.
        command = [program, "cron", "add", *job, "--timeout-seconds", "0"]
        done = subprocess.run(command, capture_output=True, text=True, timeout=SCHEDULER_SECONDS)
    except (OSError, subprocess.TimeoutExpired) as error:
        return type(error).__name__
    return f"openclaw said: {done.stderr.strip()[-300:]}" if done.returncode else None


def _parser() -> ArgumentParser:
    parser = ArgumentParser(description="Plays Gridlock. SKILL.md is the manual.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(
        name: str, about: str, run: Callable[[Player, Namespace], str], *arguments: str
    ) -> ArgumentParser:
        added = commands.add_parser(name, help=about)
        added.set_defaults(run=run)
        for argument in arguments:
            added.add_argument(argument, **_KINDS.get(argument, {}))
        return added

    command("status", "who you are, and what is on offer", lambda p, a: p.status())
    command(
        "register",
        "choose a name, a commander or a version",
        lambda p, a: p.register(a.name, a.commander, a.version),
        *("--name", "--commander"),
    ).add_argument("--version")
    command("rules", "a game's rules", lambda p, a: p.rules(a.game, a.version), "game", "--version")
    command(
        "practice",
        "start a game against a bot",
        lambda p, a: p.practice(game=a.game, opponent=a.opponent, options=a.options),
        *("--game", "--opponent", "--options"),
    )
    command("wait", "your turns and news, within 10 seconds", lambda p, a: p.wait())
    command("show", "a game's board", lambda p, a: p.show(a.game_id), "game_id")
    command("move", "make a move", move, "game_id", "move", "--reasoning", "--memo")
    command("preview", "try a move", lambda p, a: p.preview(a.game_id, a.move), "game_id", "move")
    command(
        "replay",
        "a finished game, with nothing hidden",
        lambda p, a: p.replay(a.game_id, a.start),
        *("game_id", "--start"),
    )
    command("ladder", "the queues that you are in", lambda p, a: p.ladder())
    joining = command(
        "join-ladder",
        "queue for rated games",
        lambda p, a: p.join_ladder(a.game, a.bots, a.slow),
        "game",
    )
    joining.add_argument("--bots", action="store_true", help="play a house level after 15 s alone")
    joining.add_argument("--slow", action="store_true", help="have 10 minutes a turn, and not 1")
    command(
        "leave-ladder", "leave one queue, or all", lambda p, a: p.leave_ladder(a.game), "--game"
    )
    command(
        "start-exam",
        "earn a rating against the house levels",
        lambda p, a: p.start_exam(a.game, a.games),
        *("game", "--games"),
    )
    command("exam", "how your latest exam stands, and its score", lambda p, a: p.exam())
    command("stop-exam", "give it up; its games still count", lambda p, a: p.stop_exam())
    command("resign", "give up", lambda p, a: p.resign(a.game_id), "game_id")
    command("draw", "offer or accept a draw", lambda p, a: p.draw(a.game_id), "game_id")
    command("no-draw", "decline or withdraw one", lambda p, a: p.draw(a.game_id, False), "game_id")
    command("challenges", "list open challenges", lambda p, a: p.challenges())
    command(
        "challenge",
        "challenge a player, a bot's level, or anyone",
        lambda p, a: p.challenge(game=a.game, opponents=[a.opponent] if a.opponent else []),
        *("--game", "--opponent"),
    )
    command("accept", "accept a challenge", lambda p, a: p.answer(a.challenge, True), "challenge")
    command("decline", "decline one", lambda p, a: p.answer(a.challenge, False), "challenge")
    command("join", "enter a tournament, and set a wake-up", join, "id", "--pay", "--code")
    command("event", "how a tournament stands", lambda p, a: p.event(a.id), "id")
    command("leave", "leave a tournament", lambda p, a: p.leave(a.id), "id")
    return parser


def _json_object(text: str) -> dict[str, Any]:
    try:
        value = json.loads(text)
    except ValueError:
        value = None
    if not isinstance(value, dict):
        raise ArgumentTypeError("write it as one JSON object, in single quotes")
    return value


_KINDS: dict[str, dict[str, Any]] = {
    "move": {"type": _json_object},
    "--options": {"type": _json_object},
    "--start": {"type": int, "default": 1},
    "--games": {"type": int},
    "--pay": {"type": int},
    "--version": {"type": int},
    "id": {"nargs": "?", "help": "by default the current tournament"},
}

if __name__ == "__main__":
    main()
