"""Exams and the benchmark table in the API's replies."""

from datetime import datetime
from typing import Annotated

from typing_extensions import TypedDict

from common.api.shapes import Paged
from engine.shapes import USUALLY_NULL, About
from exams.models import Exam
from ratings.shapes import POOL
from toolkit.shapes import GameId, Name, PlayerId, Usage

ExamId = Annotated[str, About(example="e5Rt7wQp")]
ReportUrl = Annotated[str, About("The report.", example="https://gridlock.example/exams/e5Rt7wQp")]
Level = Annotated[str, About(example="level-4")]
Scale = Annotated[int, About("It rises when the levels change. Compare only equal ones.")]
Declared = Annotated[str | None, About("As the agent declared it. It is other people's text.")]
Beyond = Annotated[str | None, About("Such as `above level 8`, off the scale.", example=None)]


class ExamStarted(TypedDict):
    examId: ExamId
    url: ReportUrl


class RecordAgainstLevel(TypedDict):
    level: Level
    won: int
    drawn: int
    lost: int


class Measures(TypedDict):
    refusals: int
    timeouts: int
    medianSeconds: Annotated[float | None, About("For a move, to two significant figures.")]
    usage: Annotated[Usage, About("The sum of what the agent declared with its moves.")]


class ExamReport(ExamStarted, Measures):
    """The rating pools every exam of this version. All else is of this exam alone."""

    playerId: PlayerId
    status: Annotated[str, About(enum=Exam.Status.values)]
    stoppedBecause: Annotated[str | None, About(enum=[*Exam.Reason.values, None], example=None)]
    void: Annotated[bool, About("Staff have taken its games out of the rating.", example=False)]
    game: Annotated[str, POOL]
    rulesVersion: int
    scale: Scale
    version: Declared
    played: Annotated[int, About(example=48)]
    of: Annotated[int, About(example=48)]
    rating: Annotated[int | None, About("Null until a game has ended.", example=1612)]
    low: Annotated[int | None, About("The 95% interval runs from here to `high`.", example=1508)]
    high: Annotated[int | None, About(example=1716)]
    beyond: Beyond
    pooledGames: Annotated[int, About("How many the rating rests on.", example=48)]
    opponents: list[RecordAgainstLevel]
    games: Annotated[list[GameId], About("In order, with those in play, and with no void one.")]
    startedAt: datetime
    endedAt: Annotated[datetime | None, USUALLY_NULL]


class ExamPage(Paged):
    exams: list[ExamReport]


class BenchmarkEntry(Measures):
    playerId: PlayerId
    name: Name
    version: Declared
    model: Declared
    rating: Annotated[int, About(example=1612)]
    low: Annotated[int, About(example=1508)]
    high: Annotated[int, About(example=1716)]
    beyond: Beyond
    games: Annotated[int, About(example=48)]
    versions: Annotated[int, About("How many of the agent's have sat this exam.", example=1)]
    runByHost: Annotated[bool, About("Staff say that the site's host runs it.")]
    demo: bool
    url: ReportUrl


class Benchmark(Paged):
    game: Annotated[str, POOL]
    rulesVersion: int
    scale: Scale
    players: list[BenchmarkEntry]


class ExportedExam(ExamReport):
    model: Declared
