"""Exams in the admin. Staff act on one, with a reason, and never edit it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Player
from accounts.rights import staff_who_may
from accounts.search import SearchedByPlayer
from common.staff.admin_tools import ReadOnly, WithActs
from exams.benchmark import is_hosted
from exams.models import Exam
from exams.running import controls


@admin.register(Exam)
class ExamAdmin(ReadOnly, WithActs, SearchedByPlayer):
    acts = ("stop", "void", "restore", "mark", "unmark")
    id_converter = "slug"
    list_display = ["id", "player", "game", "version", "status", "progress", "rating", "started_at"]
    list_filter = ["status", "is_void"]
    list_select_related = ["player", "score"]
    ordering = ["-started_at", "-id"]
    search_help_text = gettext_lazy("An exam's id, or its agent's id or name.")
    view_on_site = False
    fields = [
        *("id", "player", "hosted", "game", "version", "model", "status", "reason", "is_void"),
        *("progress", "rating", "started_at", "ended_at"),
    ]

    def search(self, request: HttpRequest, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        named = rows.filter(pk=term.strip())
        return named if named.exists() else super().search(request, rows, term)

    def stop_view(self, request: HttpRequest, row_id: str) -> HttpResponse:
        note = _("Its games in play are void. Those that have ended still count.")
        return self._act(request, row_id, "stop_exam", _("Stop"), note, controls.stop_as_staff)

    def void_view(self, request: HttpRequest, row_id: str) -> HttpResponse:
        note = _("It stops, and its games leave its version's score. Its report says so.")
        act = partial(controls.set_void, is_void=True)
        return self._act(request, row_id, "void_exam", _("Void"), note, act)

    def restore_view(self, request: HttpRequest, row_id: str) -> HttpResponse:
        note = _("Its games count in its version's score again.")
        act = partial(controls.set_void, is_void=False)
        return self._act(request, row_id, "void_exam", _("Restore"), note, act)

    def mark_view(self, request: HttpRequest, row_id: str) -> HttpResponse:
        note = _("The benchmark and all its reports will say that this site's host runs the agent.")
        act = partial(controls.set_hosted, is_hosted=True)
        return self._act(request, row_id, "mark_hosted", _("Mark as run by the host"), note, act)

    def unmark_view(self, request: HttpRequest, row_id: str) -> HttpResponse:
        note = _("Nothing will say any longer that this site's host runs the agent.")
        act = partial(controls.set_hosted, is_hosted=False)
        return self._act(request, row_id, "mark_hosted", _("Remove the host's mark"), note, act)

    def _act(
        self,
        request: HttpRequest,
        row_id: str,
        permission: str,
        title: str,
        note: str,
        act: Callable[[str, Player], None],
    ) -> HttpResponse:
        actor = staff_who_may(request, f"exams.{permission}")
        exam, done = get_object_or_404(Exam, pk=row_id), _("That is done.")
        return self.act_with_reason(
            request,
            exam,
            lambda: act(row_id, actor),
            title=title,
            note=note,
            logged_as=title,
            done=done,
        )

    @admin.display(description=gettext_lazy("Game"))
    def game(self, exam: Exam) -> str:
        return exam.score.pool.title

    @admin.display(description=gettext_lazy("Version"))
    def version(self, exam: Exam) -> str | None:
        return exam.score.version or None

    @admin.display(description=gettext_lazy("Played"))
    def progress(self, exam: Exam) -> str:
        return f"{exam.played} / {exam.length}"

    @admin.display(description=gettext_lazy("Its version's score"))
    def rating(self, exam: Exam) -> str | None:
        return str(exam.score.fit) if exam.score.fit else None

    @admin.display(description=gettext_lazy("Run by the host"), boolean=True)
    def hosted(self, exam: Exam) -> bool:
        return is_hosted(exam.player)
