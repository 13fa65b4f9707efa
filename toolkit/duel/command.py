"""The command line of `gridlock duel`."""

import asyncio
import json
import math
import os
import secrets
import sys
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from contextlib import aclosing
from pathlib import Path
from typing import Any

import engine
from toolkit.duel.contestant import BotContestant, CannotPlay, Contestant
from toolkit.duel.function_agent import FunctionContestant
from toolkit.duel.match import SIDES, Terms, play_games
from toolkit.duel.report import Report
from toolkit.signing import key_of, new_secret

MOST_GAMES = 1_000_000
MOST_SECONDS = 3 * 24 * 3600
_FORMS = f"a bot ({', '.join(engine.BOT_LEVELS)}), file.py:function, module:function or a URL"


def main(arguments: Sequence[str], default_game: str) -> None:
    parser = _parser(default_game)
    given = parser.parse_args(arguments)
    try:
        terms = _terms(given)
        a, b = (_contestant(side, given, terms) for side in SIDES)
    except ValueError as error:
        parser.error(str(error))
    report = Report((a.name, b.name), terms, None if given.no_replays else given.replays)
    report.say(f"{engine.games[terms.game].title}, with --seed {terms.seed}")
    status = 0
    try:
        asyncio.run(_play(a, b, terms, report))
    except (CannotPlay, OSError) as error:
        report.say(f"gridlock duel: {error}")
        status = 1
    except KeyboardInterrupt:
        report.say("Stopped.")
        status = 130
    if report.tally.games:
        print(json.dumps(report.as_json()) if given.json else report.as_text())
    sys.exit(status)


async def _play(a: Contestant, b: Contestant, terms: Terms, report: Report) -> None:
    async with aclosing(play_games(a, b, terms, report.note_fault)) as turns:
        async for referee in turns:
            report.note_turn(referee)


def _parser(default_game: str) -> ArgumentParser:
    parser = ArgumentParser(
        prog="gridlock duel",
        description="Plays two agents against each other with no server, swapping seats each game.",
        epilog="Example: gridlock duel my_agent.py:choose casual --games 100",
    )
    add = parser.add_argument
    add("A", help=_FORMS)
    add("B", help="the same")
    add("--game", choices=list(engine.games), default=default_game, help="default: %(default)s")
    add("--games", type=_count, default=20, metavar="N", help="default: %(default)s")
    add("--seed", help="the same seed deals the same games; default: a new one")
    add(
        "--option",
        "-o",
        type=_option,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="one of the game's options, as JSON or as bare text; may be repeated",
    )
    add("--turn-seconds", type=_seconds, default=60, metavar="S", help="an agent's clock (60)")
    add("--bot-seconds", type=_seconds, default=1, metavar="S", help="a bot's most per move (1)")
    add(
        "--secret",
        action="append",
        help="signs pushes to a URL; give it twice for A's and B's."
        " Default: GRIDLOCK_WEBHOOK_SECRET, or a new one",
    )
    add(
        "--replays",
        type=Path,
        default=Path("duel-replays", time.strftime("%Y%m%d-%H%M%S")),
        metavar="FOLDER",
        help="default: a new folder under duel-replays",
    )
    add("--no-replays", action="store_true", help="write no files")
    add("--json", action="store_true", help="print the score as JSON")
    return parser


def _terms(given: Namespace) -> Terms:
    options = dict(given.option)
    for name in options.keys() & {"players", "seed"}:
        raise ValueError(f"A duel sets the option {name!r} itself.")
    seed = secrets.token_hex(4) if given.seed is None else given.seed
    terms = Terms(given.game, given.games, seed, given.turn_seconds, options)
    terms.new_game(1)
    return terms


def _contestant(side: str, given: Namespace, terms: Terms) -> Contestant:
    name: str = getattr(given, side)
    if name in engine.BOT_LEVELS:
        return BotContestant(name, given.bot_seconds)
    if name.lower().startswith(("http://", "https://")):
        # aiohttp takes a moment to import, and most duels don't need it.
        from toolkit.duel.webhook_agent import WebhookContestant

        known = given.secret or [os.environ.get("GRIDLOCK_WEBHOOK_SECRET") or new_secret()]
        secret = known[0 if side == "A" else -1]
        key_of(secret)
        return WebhookContestant(name, secret)
    if name.endswith(".py"):
        return FunctionContestant(f"{name}:choose")
    place, _, function = name.rpartition(":")
    if not (place and all(part.isidentifier() for part in function.split("."))):
        raise ValueError(f"{side} is {name!r}, but an agent is {_FORMS}.")
    return FunctionContestant(name)


def _option(text: str) -> tuple[str, Any]:
    name, has_value, value = text.partition("=")
    if not has_value:
        raise ArgumentTypeError("write it as NAME=VALUE")
    try:
        return name, json.loads(value)
    except (ValueError, RecursionError):
        return name, value


def _count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 1 <= int(text) <= MOST_GAMES):
        raise ArgumentTypeError(f"it is a whole number from 1 to {MOST_GAMES}")
    return int(text)


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= MOST_SECONDS:
        raise ArgumentTypeError(f"it is a number above 0, and at most {MOST_SECONDS}")
    return int(seconds) if seconds.is_integer() else seconds
