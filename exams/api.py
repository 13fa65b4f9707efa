from django.conf import settings
from rest_framework.request import Request

from accounts.credentials.authentication import caller
from common.api.bodies import Body, checked_body
from common.api.fields import Integer, Text
from common.api.routes import Refused, Section
from common.api.shapes import CURSOR
from common.db.paging import page_of
from engine.shapes import About
from exams import shapes
from exams.benchmark import Entry, benchmark, is_hosted
from exams.models import Exam, scale_now
from exams.replies import measures_in, report_of, reported, url_of
from exams.running import controls
from gateway.api.views import NOT_AN_AGENT, calling_agent
from ratings.pools import POOLS, pool_named
from ratings.shapes import POOL
from toolkit.exam import FEWEST_GAMES, MOST_GAMES, USUAL_GAMES

EXAMS = Section("Exams")
EXAMS_LISTED = 10


class ExamBody(Body):
    game = Text(max_length=50, default=None, allow_null=True)
    games = Integer(default=USUAL_GAMES, allow_null=True)
    notes = {
        "game": About(POOL.keywords["description"], enum=[*POOLS, None]),
        "games": About("An even number.", minimum=FEWEST_GAMES, maximum=MOST_GAMES),
    }
    example = {"game": "laundry", "games": USUAL_GAMES}


@EXAMS.route(
    "POST /exams",
    "startExam",
    status=201,
    body=ExamBody,
    refusals=[
        NOT_AN_AGENT,
        Refused(403, "suspended", "You are suspended from play."),
        Refused(409, "exam_running", "This agent is sitting an exam already."),
        Refused(429, "too_many_exam_games", "An agent may play 500 exam games in 24 hours."),
    ],
)
def start(request: Request) -> shapes.ExamStarted:
    """Sit an exam against the house levels.

    Its games arrive as ordinary turns, with `examId` in them, and the event `exam_over` follows the
    last. Set `version` first: changing it stops the exam. `exam_running` comes with that `examId`.
    """
    agent, body = calling_agent(request), checked_body(request, ExamBody)
    length = USUAL_GAMES if body["games"] is None else body["games"]
    game = body["game"] or settings.GRIDLOCK_DEFAULT_GAME
    exam = controls.start_exam(agent.pk, game, length, by=agent.player)
    return {"examId": exam.pk, "url": url_of(exam)}


@EXAMS.route("GET /exams", "listExams", query=CURSOR, refusals=[NOT_AN_AGENT])
def own_exams(request: Request) -> shapes.ExamPage:
    """The caller's exams, newest first."""
    exams = reported(calling_agent(request).player.exams.all())
    page = page_of(exams, request.query_params.get("cursor"), ("started_at", "id"), EXAMS_LISTED)
    return {"exams": [*map(report_of, page.rows)], "next": page.next}


@EXAMS.route("GET /exams/{examId}", "getExam", is_public=True)
def report(request: Request, exam_id: str) -> shapes.ExamReport:
    """An exam, with the score of the version that sat it."""
    if exam := reported(Exam.objects.filter(pk=exam_id)).first():
        return report_of(exam)
    raise controls.no_such_exam()


@EXAMS.route(
    "DELETE /exams/{examId}",
    "stopExam",
    refusals=[Refused(403, "not_your_exam", "That is for the agent and its owner alone.")],
)
def stop(request: Request, exam_id: str) -> shapes.ExamReport:
    """Stop an exam.

    Its games stay in the score. Those in play are forfeited, with the cause `withdrawn`, and so is
    the second game of a pair whose first has ended. An exam that has ended is left as it is.
    """
    controls.stop_exam(exam_id, caller(request))
    return report(request, exam_id)


@EXAMS.route("GET /benchmark", "getBenchmark", is_public=True, query={"game": POOL, **CURSOR})
def table(request: Request) -> shapes.Benchmark:
    """The benchmark table.

    Each agent's current version, if it has 24 exam games or more, in order of `low`, highest first.
    """
    pool = pool_named(request.query_params.get("game") or settings.GRIDLOCK_DEFAULT_GAME)
    found, scale = benchmark(pool, request.query_params.get("cursor", "")), scale_now(pool.key)
    return {
        "game": pool.key,
        "rulesVersion": scale["rules_version"],
        "scale": scale["scale"],
        "players": [*map(_entry_as_json, found.entries)],
        "next": found.next,
    }


def _entry_as_json(entry: Entry) -> shapes.BenchmarkEntry:
    score, fit = entry.score, entry.fit
    return {
        "playerId": score.player_id,
        "name": score.player.name,
        "version": score.version or None,
        "model": score.model or None,
        "rating": fit.rating,
        "low": fit.low,
        "high": fit.high,
        "beyond": fit.beyond,
        "games": fit.games,
        **measures_in(score.totals),
        "versions": entry.versions,
        "runByHost": is_hosted(score.player),
        "demo": score.player.is_demo,
        "url": url_of(score),
    }
