"""The money rows of the admin's work queue."""

from collections.abc import Iterator
from datetime import timedelta

from django.urls import reverse, reverse_lazy
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from common.staff.work_queue import Row, Section
from wallet.models import ProviderEvent, ProviderFault, RefundRequest
from wallet.rewards.outages import outages_to_settle, unpaid_slots
from wallet.store import fraud_warnings
from wallet.store.buying.storefronts import store_name
from wallet.store.money import paid_for
from wallet.store.passes.cancellations import troubled_passes
from wallet.store.wording import standing

FAULTS_SHOWN_FOR = timedelta(days=1)


def _refund_requests(most: int) -> Iterator[Row]:
    undecided = RefundRequest.objects.filter(status__in=RefundRequest.UNDECIDED)
    for request in undecided.select_related("purchase__product", "purchase__wallet__player")[:most]:
        is_open = request.status == RefundRequest.Status.OPEN
        yield Row(
            f"{request}, {paid_for(request.purchase)}",
            reverse("admin:wallet_refundrequest_change", args=[request.pk]),
            (request.fault or request.reason) if is_open else request.get_status_display(),
            request.created_at,
        )


def _fraud_warnings(most: int) -> Iterator[Row]:
    for warning in fraud_warnings.awaiting_staff().select_related("payment")[:most]:
        purchase = fraud_warnings.purchase_behind(warning)
        title = f"{purchase.wallet}: {purchase}" if purchase else str(warning.payment)
        url = reverse("admin:wallet_fraudwarning_change", args=[warning.pk])
        yield Row(title, url, warning.reason, warning.at)


def _troubled_passes(most: int) -> Iterator[Row]:
    for held in troubled_passes().select_related("wallet__player", "order").order_by("pk")[:most]:
        yield Row(
            f"{held.wallet.holder}: {held.name}, {store_name(held.store)}",
            reverse("admin:wallet_wallet_pass", args=[held.pk]),
            _("A second pass. %s") % standing(held) if held.needs_review else standing(held),
            held.doubled_at,
        )


def _stuck_events(most: int) -> Iterator[Row]:
    for event in ProviderEvent.objects.stuck().defer("body").order_by("id")[:most]:
        url = reverse("admin:wallet_providerevent_change", args=[event.pk])
        yield Row(str(event), url, event.note or event.get_status_display(), event.received_at)


def _failed_calls(most: int) -> Iterator[Row]:
    recent = ProviderFault.objects.filter(at__gt=timezone.now() - FAULTS_SHOWN_FOR)
    for fault in recent.order_by("-at")[:most]:
        events = reverse("admin:wallet_providerevent_changelist")
        yield Row(str(fault), f"{events}?provider__exact={fault.provider}", fault.reason, fault.at)


def _unpaid_ads(most: int) -> Iterator[Row]:
    for outage in outages_to_settle()[:most]:
        detail = _("Unpaid ad slots: %d") % unpaid_slots(outage).count()
        url = reverse("admin:wallet_wallet_outage", args=[outage.pk])
        yield Row(str(outage), url, detail, outage.ended_at)


SECTIONS = {
    "refund_requests": Section(
        title=_("Refund requests"),
        permission="wallet.view_refundrequest",
        rows=_refund_requests,
        list_url=reverse_lazy("admin:wallet_refundrequest_changelist"),
        when_empty=_("Nobody is waiting for a refund."),
    ),
    "passes": Section(
        title=_("Passes to look at"),
        permission="wallet.cancel_subscription",
        rows=_troubled_passes,
        list_url=format_lazy("{}?passes=troubled", reverse_lazy("admin:wallet_wallet_changelist")),
        when_empty=_("Nobody has a second pass, or one that we have failed to cancel."),
    ),
    "provider_events": Section(
        title=_("Stuck provider events"),
        permission="wallet.view_providerevent",
        rows=_stuck_events,
        list_url=reverse_lazy("admin:wallet_providerevent_changelist"),
        when_empty=_("Every message from a provider has been dealt with."),
    ),
    "failed_calls": Section(
        title=_("Failed calls to providers"),
        permission="wallet.view_providerevent",
        rows=_failed_calls,
        list_url=reverse_lazy("admin:wallet_providerevent_changelist"),
        when_empty=_("No call to a provider has failed in the last day."),
    ),
    "unpaid_ads": Section(
        title=_("Ads during an outage"),
        permission="wallet.adjust_wallet",
        rows=_unpaid_ads,
        list_url=reverse_lazy("admin:wallet_wallet_changelist"),
        when_empty=_("No ad is unpaid because of an outage."),
    ),
    "fraud_warnings": Section(
        title=_("Early fraud warnings"),
        permission="wallet.view_fraudwarning",
        rows=_fraud_warnings,
        list_url=reverse_lazy("admin:wallet_fraudwarning_changelist"),
        when_empty=_("No warning awaits a decision."),
    ),
}
