from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from common.staff.admin_tools import ReasonForm
from tournaments.admin.acts import Act
from tournaments.changes import check_is_not_cancelled, check_is_not_over
from tournaments.models import Tournament
from tournaments.planning.rights import check_may_approve
from tournaments.running import controls

PAUSED = Tournament.Status.PAUSED


class OptionalReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"), required=False, max_length=200, widget=forms.TextInput({"size": 80})
    )


class StartForm(OptionalReasonForm):
    round = forms.IntegerField(widget=forms.HiddenInput)


class ApprovalForm(ReasonForm):
    total = forms.IntegerField(widget=forms.HiddenInput)


def _check_can_approve(event: Tournament, staff: Player) -> None:
    check_may_approve(staff)
    check_is_not_cancelled(event)


EVENT_ACTS = {
    "start": Act(
        title=_("Start the next round now"),
        note=_("Round %(round)d of %(row)s starts at once, without waiting for its time."),
        check=lambda event, staff: controls.check_can_start_round(event, event.rounds_paired + 1),
        form=StartForm,
        initial=lambda event: {"round": event.rounds_paired + 1},
        do=lambda event, staff, given: controls.start_round_now(
            event.pk, staff, given["round"], given["reason"]
        ),
    ),
    "pause": Act(
        title=_("Pause"),
        note=_("Matches in play go on and count, and no other starts. Players see the reason."),
        check=lambda event, staff: check_is_not_over(event),
        is_needed=lambda event: event.status != PAUSED,
        do=lambda event, staff, given: controls.pause(event.pk, staff, given["reason"]),
    ),
    "resume": Act(
        title=_("Resume"),
        note=_("A round that fell due during the pause starts at once."),
        check=lambda event, staff: check_is_not_over(event),
        is_needed=lambda event: event.status == PAUSED,
        form=OptionalReasonForm,
        do=lambda event, staff, given: controls.resume(event.pk, staff, given["reason"]),
    ),
    "approve": Act(
        title=_("Approve the prizes"),
        note=_(
            "%(row)s may pay %(total)d credits, and the house adds whatever its fees don't cover. "
            "If it repeats, that goes for each repeat that is made from now on."
        ),
        check=_check_can_approve,
        is_needed=lambda event: event.prize_total > event.approved_prizes,
        form=ApprovalForm,
        initial=lambda event: {"total": event.prize_total},
        do=lambda event, staff, given: controls.approve_prizes(
            event.pk, staff, given["total"], given["reason"]
        ),
    ),
    "cancel": Act(
        title=_("Cancel the tournament"),
        note=_(
            "Games in play are aborted and fees go back, except to the disqualified. "
            "If it has not started, it stops repeating. Players see the reason. This is final."
        ),
        check=lambda event, staff: check_is_not_over(event),
        do=lambda event, staff, given: controls.cancel(event.pk, staff, given["reason"]),
    ),
}
