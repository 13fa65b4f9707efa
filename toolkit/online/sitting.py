"""An exam that a run sits. The server keeps it, so a later run picks it up where it stands."""

from dataclasses import dataclass

from engine.values import Json
from toolkit.client import Problem, exam_progress, exam_result
from toolkit.online.site import Site, say


@dataclass
class Sitting:
    site: Site
    game: str
    games: int | None
    report: Json | None = None
    """The latest, once it has begun."""

    @property
    def is_running(self) -> bool:
        return self.report is not None and self.report["status"] == "running"

    @property
    def result(self) -> str:
        assert self.report
        return exam_result(self.report)

    async def check_no_other(self) -> None:
        """Before any turn is heard, since this agent may not know the other exam's game."""
        if (running := await _running_exam(self.site)) and running["game"] != self.game:
            raise Problem(
                f"It is still sitting an exam in {running['game']}. Finish that with"
                f" --exam {running['game']}, or give it up with --stop-exam."
            )

    async def begin(self) -> None:
        """A request that is sent again finds the exam that it started, so none is begun twice."""
        terms = {"game": self.game} | ({"games": self.games} if self.games else {})
        try:
            exam_id, verb = (await self.site.call("POST", "/exams", terms))["examId"], "Sitting"
        except Problem as problem:
            if problem.error.get("code") != "exam_running":
                raise
            exam_id, verb = problem.error["examId"], "Carrying on with"
        self.report = report = await self.site.call("GET", f"/exams/{exam_id}")
        say(f"{verb} an exam of {report['of']} games in {self.game}: {report['url']}")

    async def look(self) -> None:
        assert self.report
        before = self.report["played"]
        self.report = report = await self.site.call("GET", f"/exams/{self.report['examId']}")
        if self.is_running and report["played"] != before:
            say(exam_progress(report))


async def stop_exam(site: Site) -> None:
    if running := await _running_exam(site):
        say(exam_result(await site.call("DELETE", f"/exams/{running['examId']}")))
    else:
        say("It is sitting no exam.")


async def _running_exam(site: Site) -> Json | None:
    exams = (await site.call("GET", "/exams"))["exams"]
    return next((exam for exam in exams if exam["status"] == "running"), None)
