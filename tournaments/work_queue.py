"""The work queue's section."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet
from django.urls import reverse, reverse_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.staff.work_queue import Row, Section
from tournaments.models import Prize, Tournament
from tournaments.pages.wording import progress_in_words


def _rows(events: QuerySet[Tournament], most: int) -> Iterator[Row]:
    unapproved = Prize.objects.filter(due_at__isnull=False, held_by="approval").values("tournament")
    under_way = Q(status__in=[*Tournament.RUNNING, Tournament.Status.PAUSED])
    for event in events.filter(under_way | Q(pk__in=unapproved)).order_by("starts_at")[:most]:
        detail = _("Its prizes await approval.") if event.is_over else progress_in_words(event)
        url = reverse("admin:tournaments_tournament_change", args=[event.pk])
        yield Row(event.name, url, detail, event.starts_at)


RUNNING_TOURNAMENTS = Section(
    title=gettext_lazy("Running tournaments"),
    permission="tournaments.view_tournament",
    rows=lambda most: _rows(Tournament.objects.filter(is_hosted=False), most),
    own_rows=lambda reader, most: _rows(Tournament.objects.filter(organiser=reader), most),
    list_url=reverse_lazy("admin:tournaments_tournament_changelist"),
    when_empty=gettext_lazy("No tournament is running."),
)
