from django import forms
from django.utils.translation import gettext_lazy as _

from common.admin_tools import ReasonForm
from tournaments import organising
from tournaments.admin.acts import Act
from tournaments.models import Tournament

PAUSED = Tournament.Status.PAUSED


class OptionalReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"), required=False, max_length=200, widget=forms.TextInput({"size": 80})
    )


class StartForm(OptionalReasonForm):
    round = forms.IntegerField(widget=forms.HiddenInput)


class ApprovalForm(ReasonForm):
    total = forms.IntegerField(widget=forms.HiddenInput)


EVENT_ACTS = {
    "start": Act(
        title=_("Start the next round now"),
        note=_("Round %(round)d of %(row)s starts at once, without waiting for its time."),
        is_offered=lambda event: event.next_round_at and event.status != PAUSED,
        form=StartForm,
        initial=lambda event: {"round": event.rounds_paired + 1},
        do=lambda event, staff, given: organising.start_round_now(
            event.pk, staff, given["round"], given["reason"]
        ),
    ),
    "pause": Act(
        title=_("Pause"),
        note=_("Matches in play go on and count, and no other starts. Players see the reason."),
        is_offered=lambda event: not event.is_over and event.status != PAUSED,
        do=lambda event, staff, given: organising.pause(event.pk, staff, given["reason"]),
    ),
    "resume": Act(
        title=_("Resume"),
        note=_("A round that fell due during the pause starts at once."),
        is_offered=lambda event: event.status == PAUSED,
        form=OptionalReasonForm,
        do=lambda event, staff, given: organising.resume(event.pk, staff, given["reason"]),
    ),
    "approve": Act(
        title=_("Approve the prizes"),
        note=_(
            "%(row)s may pay %(total)d credits, and the house adds whatever its fees don't cover. "
            "If it repeats, that goes for each repeat that is made from now on."
        ),
        is_offered=lambda event: (
            event.prize_total > event.approved_prizes
            and event.status != Tournament.Status.CANCELLED
        ),
        for_superusers=True,
        form=ApprovalForm,
        initial=lambda event: {"total": event.prize_total},
        do=lambda event, staff, given: organising.approve_prizes(
            event.pk, staff, given["total"], given["reason"]
        ),
    ),
    "cancel": Act(
        title=_("Cancel the tournament"),
        note=_(
            "Games in play are aborted and fees go back, except to no-shows and the disqualified. "
            "If it has not started, it stops repeating. Players see the reason. This is final."
        ),
        is_offered=lambda event: not event.is_over,
        do=lambda event, staff, given: organising.cancel(event.pk, staff, given["reason"]),
    ),
}
