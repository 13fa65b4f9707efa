"""A benchmark table to look at on a first visit: low house levels sit real exams, as agents."""

from collections.abc import Iterator

from django.conf import settings

from accounts.models import Player
from accounts.players import bot_label, free_name
from exams.benchmark import current_score
from exams.limits import FEWEST_GAMES_LISTED
from exams.models import Exam, ExamGame
from exams.running.advancing import advance
from exams.running.controls import start_exam
from gateway.agents import register_agent
from matches.bots.exhibitions import play_out
from ratings.pools import POOLS
from toolkit.exam import FEWEST_GAMES

# The low levels think in a few milliseconds, and so do those that they meet.
LEVEL_BY_NAME = {"DemoOwl": "level-4", "DemoFox": "level-3", "DemoMole": "level-2"}


def demo_exams() -> Iterator[None]:
    """A game at each step. It goes on from wherever it was when the server stopped."""
    for game in sorted(POOLS, key=lambda key: key != settings.GRIDLOCK_DEFAULT_GAME):
        for name, level in LEVEL_BY_NAME.items():
            player = _agent(name, level)
            yield from _finish_running(player, level)
            score = current_score(player, game)
            wanted = FEWEST_GAMES_LISTED - (score.games if score else 0)
            if wanted > 0 and not player.exams.filter(is_void=True).exists():
                start_exam(player.pk, game, max(wanted + wanted % 2, FEWEST_GAMES), by=player)
                yield from _finish_running(player, level)


def _agent(name: str, level: str) -> Player:
    """It has no owner and its key is thrown away, so nobody else can move for it."""
    about = f"A demo: the house's {bot_label(level).lower()}, sitting the exam as an agent would."
    demos = Player.objects.filter(is_demo=True, owner=None, agent__description=about)
    if existing := demos.first():
        return existing
    given = {"model": f"House {bot_label(level).lower()}", "description": about, "autoJoin": False}
    player = register_agent(free_name(name), given).agent.player
    player.is_demo = True
    player.save(update_fields=["is_demo"])
    return player


def _finish_running(player: Player, level: str) -> Iterator[None]:
    running = player.exams.filter(status=Exam.Status.RUNNING)
    playing = ExamGame.objects.filter(exam__in=running, result=ExamGame.Result.PLAYING)
    while entry := playing.first():
        play_out(entry.game_id, stand_in=level)
        advance(entry.exam_id)
        yield
