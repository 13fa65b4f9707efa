from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext, gettext_lazy

from accounts.credentials.identity import signed_in
from accounts.models import Player
from accounts.rights import staff_who_may
from common.staff.admin_tools import ReasonForm
from fairplay import review
from fairplay.admin.acting import ActingAdmin
from fairplay.admin.forms import ConfirmForm
from fairplay.models import Flag
from fairplay.wording import evidence_sentence, sanction_sentence
from matches.listings import listed_games
from ratings.models import Outcome

MATCHES_SHOWN = 50
OTHER_FLAGS_SHOWN = 10


@admin.register(Flag)
class FlagAdmin(ActingAdmin):
    acts = ("dismiss", "confirm", "reopen")
    searched_players = ("player", "other")
    list_display = ["__str__", "sentence", "status", "raised_at"]
    list_filter = ["status", "rule"]
    list_select_related = ["player", "other"]
    fields = ["rule"]

    @admin.display(description=gettext_lazy("Evidence"))
    def sentence(self, flag: Flag) -> str:
        return evidence_sentence(flag)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any
    ) -> HttpResponse:
        flag: Flag = context["original"]
        sanctions = flag.sanctions.select_related("player", "entry__tournament", "imposed_by")
        others = Flag.objects.naming(*flag.suspects).exclude(pk=flag.pk).order_by("-pk")
        context |= {
            "title": str(flag),
            "subtitle": None,
            "sentence": evidence_sentence(flag),
            "matches": _evidence_of(flag, signed_in(request)),
            "match_count": flag.evidence.count(),
            "sanctions": [(each, sanction_sentence(each)) for each in sanctions.order_by("pk")],
            "other_flags": others.select_related("player", "other")[:OTHER_FLAGS_SHOWN],
        }
        return super().render_change_form(request, context, *args, **options)

    def confirm_view(self, request: HttpRequest, row_id: int) -> HttpResponse:
        actor = staff_who_may(request, "fairplay.review_flag")
        flag = get_object_or_404(Flag, pk=row_id)
        form = ConfirmForm(flag, request.POST or None)

        def confirm(reason: str) -> None:
            review.confirm(flag, actor, reason, form.sanctions())

        note = gettext("Whoever you sanction is sent your reason.")
        words = gettext("Confirm flag"), f"{evidence_sentence(flag)} {note}"
        return self.act(request, flag, form, words, confirm)

    def dismiss_view(self, request: HttpRequest, row_id: int) -> HttpResponse:
        note = gettext("It holds up no prize any more. It returns only on new evidence.")
        return self._decide(request, row_id, review.dismiss, (gettext("Dismiss flag"), note))

    def reopen_view(self, request: HttpRequest, row_id: int) -> HttpResponse:
        note = gettext("It goes back to the work queue. Its sanctions stand until each is undone.")
        return self._decide(request, row_id, review.reopen, (gettext("Reopen flag"), note))

    def _decide(
        self,
        request: HttpRequest,
        row_id: int,
        service: Callable[[Flag, Player, str], None],
        words: tuple[str, str],
    ) -> HttpResponse:
        actor = staff_who_may(request, "fairplay.review_flag")
        flag = get_object_or_404(Flag, pk=row_id)
        decide = partial(service, flag, actor)
        return self.act(request, flag, ReasonForm(request.POST or None), words, decide)


def _evidence_of(flag: Flag, viewer: Player) -> list[dict[str, Any]]:
    games = Prefetch("games", listed_games(viewer).order_by("number"))
    matches = list(flag.evidence.order_by("-created_at").prefetch_related(games)[:MATCHES_SHOWN])
    outcomes = Outcome.objects.filter(verdict__series__in=matches).order_by("rank")
    counted = [each for each in outcomes.select_related("verdict", "rating__player") if each.amount]
    return [
        {"series": series, "outcomes": [each for each in counted if each.verdict_id == series.pk]}
        for series in matches
    ]
