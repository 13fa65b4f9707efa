from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from common.staff.admin_tools import ReasonForm
from tournaments.admin.acts import Act
from tournaments.changes import check_is_not_cancelled, check_is_not_over
from tournaments.entering import check_in
from tournaments.models import Tournament
from tournaments.planning.rights import check_may_approve
from tournaments.running import announcements, controls

PAUSED = Tournament.Status.PAUSED


class OptionalReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"), required=False, max_length=200, widget=forms.TextInput({"size": 80})
    )


class StartForm(OptionalReasonForm):
    round = forms.IntegerField(widget=forms.HiddenInput)


class ApprovalForm(ReasonForm):
    total = forms.IntegerField(widget=forms.HiddenInput)


class AnnouncementForm(forms.Form):
    reason = forms.CharField(required=False, max_length=200, widget=forms.HiddenInput)
    text = forms.CharField(
        label=_("Announcement"),
        max_length=announcements.MOST_CHARACTERS,
        widget=forms.TextInput({"size": 80}),
    )


class TakeDownForm(OptionalReasonForm):
    announcement = forms.IntegerField(widget=forms.HiddenInput)


def _latest_announcement(event: Tournament) -> dict[str, object]:
    latest = event.announcements.first()
    return {"announcement": latest and latest.pk, "text": latest or ""}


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
    "announce": Act(
        title=_("Announce"),
        note=_("People who have entered see it on every page, and anybody on the event's own."),
        check=lambda event, staff: None,
        form=AnnouncementForm,
        do=lambda event, staff, given: announcements.announce(event.pk, staff, given["text"]),
    ),
    "take_down": Act(
        title=_("Take down the latest announcement"),
        note=_("“%(text)s” is erased, and the one before it shows again."),
        check=lambda event, staff: None,
        is_needed=lambda event: event.announcements.exists(),
        form=TakeDownForm,
        initial=_latest_announcement,
        do=lambda event, staff, given: announcements.take_down(
            event.pk, staff, given["announcement"], given["reason"]
        ),
    ),
    "roll_call": Act(
        title=_("Ask everybody to check in"),
        note=_("Check-in opens at once, and whoever had checked in must do so again."),
        check=lambda event, staff: check_in.check_can_call_the_roll(event),
        form=OptionalReasonForm,
        do=lambda event, staff, given: check_in.call_the_roll(event.pk, staff, given["reason"]),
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
