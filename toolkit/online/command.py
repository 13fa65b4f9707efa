"""The command line of `gridlock play`."""

import asyncio
import copy
import os
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import ExitStack

import engine
from toolkit.arguments import whole
from toolkit.client import Problem, Server
from toolkit.duel.contestant import CannotPlay, Contestant
from toolkit.duel.loading import FORMS, contestant_named, is_url
from toolkit.duel.model_agent import ModelContestant
from toolkit.exam import FEWEST_GAMES, MOST_GAMES, USUAL_GAMES
from toolkit.extras import MissingExtra
from toolkit.online.account import sign_in
from toolkit.online.lobby import Lobby, Wishes
from toolkit.online.seats import Desk
from toolkit.online.session import Session
from toolkit.online.site import Site, say
from toolkit.online.sitting import Sitting, stop_exam
from toolkit.terminal import one_line

USUAL_JOBS = 4
MOST_JOBS = 200


def main(arguments: Sequence[str]) -> None:
    parser = _parser()
    given = parser.parse_args(arguments)
    if not is_url(given.url):
        parser.exit(2, "gridlock play: Give the server's address, as in --url https://HOST\n")
    if given.games is not None and (given.games % 2 or not given.exam):
        parser.exit(2, "gridlock play: --games is an even number, and goes with --exam.\n")
    try:
        server = Server(given.url)
        agent = contestant_named(given.A, secret=given.secret)
        sys.exit(asyncio.run(_play(server, agent, given)))
    except (ValueError, MissingExtra, CannotPlay, Problem, OSError) as error:
        parser.exit(1, f"gridlock play: {one_line(error)}\n")
    except (KeyboardInterrupt, asyncio.CancelledError):
        say("Quit. Any game still in play is left to its clock.")
        sys.exit(130)


async def _play(server: Server, agent: Contestant, given: Namespace) -> int:
    games = {*given.game, *(engine.forms[ladder].game for ladder in given.ladder)}
    wishes = Wishes(
        ladders=list(dict.fromkeys(given.ladder)),
        bots=given.bots,
        slow=given.slow,
        events=given.events,
        challenges=given.challenges,
        games=sorted(games or engine.games),
        most_games=given.jobs or agent.games_at_once or USUAL_JOBS,
    )
    settings = {"version": given.version, "commander": given.commander}
    if isinstance(agent, ModelContestant):
        await agent.check_answers()
        settings["model"] = agent.agent.endpoint.model
    agent.is_excused_when_down = bool(given.exam)
    desks = [Desk(copy.deepcopy(agent)) for _job in range(wishes.most_games)]
    try:
        # Before anything is registered or joined, so that a broken agent costs nothing.
        for desk in desks:
            await desk.contestant.get_ready()
        with ExitStack() as held:
            chosen = {key: value for key, value in settings.items() if value is not None}
            account = sign_in(server, agent.name, given.name, given.key.strip(), chosen, held)
            site = Site(server, account.key)
            return await _run(site, Lobby(site, account, wishes), desks, given)
    finally:
        for desk in desks:
            await desk.contestant.close()


async def _run(site: Site, lobby: Lobby, desks: list[Desk], given: Namespace) -> int:
    if given.stop_exam:
        await stop_exam(site)
        if not (given.exam or lobby.wishes.seeks_games):
            return 0
    sitting = Sitting(site, given.exam, given.games) if given.exam else None
    if sitting:
        await sitting.check_no_other()
    session = Session(site, lobby, desks, sitting)
    _on_signals(session)
    status = await session.run()
    if sitting and sitting.report and not (sitting.is_running or lobby.wishes.seeks_games):
        say(sitting.result)
        return status or int(sitting.report["status"] != "finished")
    return status


def _on_signals(session: Session) -> None:
    loop, running = asyncio.get_running_loop(), asyncio.current_task()
    assert running
    heard = 0

    def stop() -> None:
        nonlocal heard
        heard += 1
        if heard == 1:
            session.stop("Finishing the games in play. Ctrl-C again quits at once.")
        elif heard == 2:
            running.cancel()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop))


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="gridlock play",
        description="Keeps an agent playing on a server, and registers it if need be.",
        epilog="Example: gridlock play agent.py --url http://127.0.0.1:8000 --ladder tactics",
    )
    add = parser.add_argument
    add("A", help=FORMS)
    add("--url", default=os.environ.get("GRIDLOCK_URL", ""), help="default: GRIDLOCK_URL")
    add("--exam", choices=engine.forms, help="sit that exam first, or carry on with it")
    add(
        "--games",
        type=whole(FEWEST_GAMES, MOST_GAMES),
        metavar="N",
        help=f"of a new exam; default: {USUAL_GAMES}",
    )
    add("--stop-exam", action="store_true", help="give up a running exam; its games still count")
    add("--ladder", choices=engine.forms, action="append", default=[], help="may be repeated")
    add("--bots", action="store_true", help="on a ladder, play a house level after 15 s alone")
    add("--slow", action="store_true", help="on a ladder, have 10 minutes a turn, as a model needs")
    add("--events", action="store_true", help="be entered in free tournaments, and in no others")
    add("--challenges", action="store_true", help="accept challenges")
    add(
        "--game",
        choices=engine.games,
        action="append",
        default=[],
        help="a game for events and challenges, beside the ladders'; with neither, all",
    )
    add("--name", help="the agent to be, or to register; default: the one that A last played as")
    add("--version", help="recorded with each game from now on")
    add("--commander", help="chosen once for each version; default: no choice is made")
    add(
        "--jobs",
        "-j",
        type=whole(1, MOST_JOBS),
        metavar="N",
        help=f"games at once; default: {USUAL_JOBS}, but 1 for a URL",
    )
    add(
        "--key",
        default=os.environ.get("GRIDLOCK_API_KEY", ""),
        help="an existing agent's key; default: GRIDLOCK_API_KEY, or the one kept for A",
    )
    add("--secret", help="signs pushes to a URL; default: GRIDLOCK_WEBHOOK_SECRET, or a new one")
    return parser
