"""Something to look at on a first visit. It is made through the real services, and marked."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle

from django.db import close_old_connections, connection

import engine
from accounts.models import Player
from accounts.players import free_name, house_bot
from exams.demo import demo_exams
from fairplay.demo import fill_demo_flags
from gateway.demo import demo_callback, fill_demo_agent
from matches.models import Game, Series
from matches.setup.practice import start_practice
from matches.setup.series import start_series
from matches.setup.terms import Entrant, Proposal, agree_terms
from ratings.demo import fill_demo_leaderboards
from tournaments.demo import demo_rehearsal, open_demo_tournament
from wallet.demo import fill_demo_queue, fill_demo_sales, fill_demo_wallet

logger = logging.getLogger(__name__)

OWN_OPPONENT = "level-3"
EXHIBITION = ("level-4", "level-6")
BOT_PAUSE_SECONDS = 1.0
LOOK_EVERY_SECONDS = 1.0
REST_BETWEEN_MATCHES_SECONDS = 0.2
EXAMS_WORK_SECONDS = 0.25
"""Between one look and the next, so that the demo's exams take about a fifth of a core."""


def demo_player() -> Player:
    existing = Player.objects.filter(is_demo=True, is_active=True, kind=Player.Kind.PERSON)
    return existing.order_by("date_joined").first() or Player.objects.create_user(
        free_name("DemoPlayer"), "demo@example.com", is_demo=True
    )


def fill_in(callback_url: str) -> None:
    """Safe to run at every start."""
    player = demo_player()
    fill_demo_wallet(player)
    fill_demo_agent(player, callback_url)
    open_demo_tournament(player)
    fill_demo_queue(player)
    if not player.seats.filter(game__status=Game.Status.ACTIVE).exists():
        opponent = Entrant(house_bot(OWN_OPPONENT))
        proposal = Proposal(next(iter(engine.games)))
        start_practice(Entrant(player), [opponent], proposal, is_demo=True)
    fill_demo_flags(player)
    fill_demo_leaderboards()
    fill_demo_sales()


def keep_a_game_going(game_names: Iterator[str]) -> None:
    demos = Series.objects.filter(is_demo=True, finished_at=None, kind=Series.Kind.PRACTICE)
    if demos.filter(bot_pause_seconds__gt=0).exists():
        return
    terms = agree_terms(Proposal(next(game_names)), Series.Kind.PRACTICE)
    bots = [Entrant(house_bot(level)) for level in EXHIBITION]
    start_series(bots, **terms, is_demo=True, bot_pause_seconds=BOT_PAUSE_SECONDS)


@contextmanager
def running() -> Iterator[None]:
    stop = threading.Event()
    with demo_callback() as callback_url:
        thread = threading.Thread(target=_run, args=(stop, callback_url), name="demo", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join(timeout=3)


def _sit_for_a_moment(exams: Iterator[None]) -> None:
    until = time.monotonic() + EXAMS_WORK_SECONDS
    for _game in exams:
        if time.monotonic() > until:
            return


def _run(stop: threading.Event, callback_url: str) -> None:
    game_names, exams, filled = cycle(engine.games), demo_exams(), False
    while not stop.is_set():
        try:
            keep_a_game_going(game_names)
            if not filled:
                filled = True
                fill_in(callback_url)
                for _match in demo_rehearsal():
                    if stop.wait(REST_BETWEEN_MATCHES_SECONDS):
                        break
            _sit_for_a_moment(exams)
        except Exception:
            logger.exception("The demo failed")
        close_old_connections()
        stop.wait(LOOK_EVERY_SECONDS)
    connection.close()
