"""Staff decide on a refund, asked for or not. wallet.store.errands then tells the seller."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Player
from accounts.rights import check_may
from common.errors import Refusal, malformed
from wallet.ledger.balances import balance_of
from wallet.ledger.expiry import expired_unspent
from wallet.models import (
    Fact,
    Payment,
    Purchase,
    RefundRequest,
    Subscription,
    TakeBack,
    Wallet,
)
from wallet.registry import seller_named
from wallet.store.buying.storefronts import where_to_ask
from wallet.store.letters import write_to
from wallet.store.money import dollars
from wallet.store.passes.held import mark_to_stop
from wallet.store.provider import Refund
from wallet.store.purchases import lock_payment, note_fact, settle
from wallet.store.reckoning import credits_for
from wallet.store.records import find_purchase

Status = RefundRequest.Status
LONGEST_REASON = 1000
MOST_REQUESTS_PER_PURCHASE = 5
REFUND_PERMISSION = "wallet.decide_refundrequest"


class Seen(NamedTuple):
    """What staff were shown: a `Usage.state`, and the most debt that they agreed to."""

    state: str
    debt: int

    @staticmethod
    def out_of_date() -> Refusal:
        message = _("The purchase has changed, so nothing was sent. Check the amounts again.")
        return Refusal(409, "changed", message)


@dataclass(frozen=True)
class Usage:
    """What became of a purchase's credits."""

    purchase: Purchase
    left: int
    expired: int
    taken_back: int
    other_credits: int

    @property
    def spent(self) -> int:
        return max(0, self.purchase.lot.granted - self.left - self.expired - self.taken_back)

    @property
    def state(self) -> str:
        """It changes whenever an amount that staff are offered does."""
        return f"{self.purchase.refunded_cents}:{self.spent}"

    @property
    def unspent_cents(self) -> int:
        share = self.purchase.cents * (self.left + self.expired) // self.purchase.lot.granted
        return (
            self.purchase.refundable_cents
            if self.spent == 0
            else min(share, self.purchase.refundable_cents)
        )

    def credits_for(self, cents: int) -> int:
        purchase = self.purchase
        total = credits_for(
            purchase.refunded_cents + cents, price=purchase.cents, granted=purchase.lot.granted
        )
        return max(0, total - self.taken_back)

    def shortfall_for(self, cents: int) -> int:
        """That refund's credits which were spent. Other credits cover them, or they are debt."""
        return max(0, self.credits_for(cents) - self.left - self.expired)

    def debt_for(self, cents: int) -> int:
        return max(0, self.shortfall_for(cents) - self.other_credits)


def usage_of(purchase: Purchase) -> Usage:
    lot = purchase.lot
    left = 0 if lot.is_past_its_time(timezone.now()) else lot.remaining
    return Usage(
        purchase,
        left=left,
        expired=expired_unspent(lot) + lot.remaining - left,
        taken_back=TakeBack.objects.filter(lot=lot).values_list("credits", flat=True).first() or 0,
        other_credits=balance_of(lot.wallet.player) - left,
    )


def why_not_refundable(purchase: Purchase) -> Refusal | None:
    requests = list(purchase.refund_requests.all())
    if not purchase.is_sold_here:
        message = _("The app store took this payment, so please ask there for a refund.")
        return Refusal(409, "ask_the_store", message, details={"url": where_to_ask(purchase)})
    if any(request.is_undecided for request in requests):
        return Refusal(409, "already_requested", _("A refund of this is being looked at."))
    if purchase.disputed_cents:
        return Refusal(409, "not_refundable", _("This payment is disputed, so your bank decides."))
    if not purchase.refundable_cents:
        return Refusal(409, "not_refundable", _("Nothing is left to refund of this purchase."))
    if sum(not request.is_from_staff for request in requests) >= MOST_REQUESTS_PER_PURCHASE:
        return Refusal(409, "not_refundable", _("Please contact us about this purchase."))
    return None


@transaction.atomic
def ask_for_refund(player: Player, purchase_id: str, reason: str) -> RefundRequest:
    lock_payment(find_purchase(player, purchase_id).payment.reference)
    purchase = find_purchase(player, purchase_id)
    if refused := why_not_refundable(purchase):
        raise refused
    return RefundRequest.objects.create(
        purchase=purchase, reason=reason.strip(), created_at=timezone.now()
    )


def open_for_staff(
    purchase: Purchase, request_id: str, staff: Player | None
) -> tuple[RefundRequest, bool]:
    """To be approved in the same transaction. The id makes a repeat find the first, and False."""
    check_may(staff, REFUND_PERMISSION)
    lock_payment(purchase.payment.reference)
    if earlier := RefundRequest.objects.filter(pk=request_id, purchase=purchase).first():
        return earlier, False
    is_taken = RefundRequest.objects.filter(pk=request_id).exists()
    if is_taken or _has_undecided(purchase):
        message = _("This purchase has a request already. Decide that one.")
        raise Refusal(409, "already_requested", message)
    return _open_unasked(purchase, id=request_id), True


def _has_undecided(purchase: Purchase) -> bool:
    return purchase.refund_requests.filter(status__in=RefundRequest.UNDECIDED).exists()


def _open_unasked(purchase: Purchase, **details: str) -> RefundRequest:
    return RefundRequest.objects.create(
        purchase=purchase, is_from_staff=True, created_at=timezone.now(), **details
    )


@transaction.atomic
def decline(request: RefundRequest, *, staff: Player | None, note: str) -> None:
    check_may(staff, REFUND_PERMISSION)
    if not note.strip():
        raise malformed(_("Say why, in a note to the player."))
    request = _lock_open(request)
    _decide(request, Status.DECLINED, staff, note)
    _mail(request)


def why_not_that_much(purchase: Purchase, cents: int) -> Refusal | None:
    most = purchase.refundable_cents
    if 0 < cents <= most:
        return None
    return malformed(_("A refund is above zero, and this one is %s at most.") % dollars(most))


@transaction.atomic
def approve(
    request: RefundRequest,
    cents: int,
    *,
    staff: Player | None,
    note: str,
    cancel_pass: bool,
    seen: Seen | None = None,
) -> None:
    """Fixes the amount before the seller is called, so that a retry asks for the same refund."""
    check_may(staff, REFUND_PERMISSION)
    seller_named(request.purchase.provider)
    request = _lock_open(request)
    usage = usage_of(request.purchase)
    if seen and (usage.state != seen.state or usage.debt_for(cents) > seen.debt):
        raise Seen.out_of_date()
    if refused := why_not_that_much(request.purchase, cents):
        raise refused
    request.cents, request.fault = cents, ""
    request.cancels_pass = cancel_pass and request.purchase.subscription_id is not None
    _decide(request, Status.SENDING, staff, note)


def record_refund(payment: Payment, refund: Refund, heard_at: datetime) -> Wallet | None:
    """From an event, or from the answer to our own call. The payment is locked."""
    details = {"subject": refund.id, "cents": refund.cents}
    if refund.failure:
        note_fact(payment, Fact.Kind.REFUND_FAILED, refund.made_at, until=heard_at, **details)
    else:
        note_fact(payment, Fact.Kind.REFUND, refund.made_at, **details)
    before = list(payment.purchases.all())
    follow_refund(payment, refund.key, refund.failure)
    wallet = settle(payment)
    for purchase in before if refund.failure else []:
        if payment.purchases.get(pk=purchase.pk).refunded_cents < purchase.refunded_cents:
            _tell_of_failure(purchase, refund)
    return wallet


def _tell_of_failure(purchase: Purchase, refund: Refund) -> None:
    """The player was shown a refund that never came, whether made here or at the seller."""
    if not _has_undecided(purchase):
        _open_unasked(purchase, fault=refund.failure)
    subject, template = gettext_lazy("Your refund has failed"), "wallet/mail/refund_failed.txt"
    write_to(purchase.wallet_id, subject, template, purchase=purchase, cents=refund.cents)


def follow_refund(payment: Payment, key: str, failure: str) -> None:
    """The seller made the refund that `key` names, or failed to. The payment is locked."""
    requests = RefundRequest.objects.filter(
        purchase__payment=payment, status__in=[Status.SENDING, Status.REFUNDED]
    )
    for request in requests:
        if request.key != key:
            continue
        if failure:
            request.status, request.fault = Status.OPEN, failure
            request.attempt += 1
            request.save()
        elif request.status == Status.SENDING:
            request.status = Status.REFUNDED
            request.save()
            _mail(request)
            if request.cancels_pass and (held := request.purchase.subscription):
                mark_to_stop(held, Subscription.Why.REFUNDED, at_once=True)


def _lock_open(request: RefundRequest) -> RefundRequest:
    lock_payment(request.purchase.payment.reference)
    request = RefundRequest.objects.get(pk=request.pk)
    if request.status != Status.OPEN:
        raise Refusal(409, "already_decided", _("That request has already been decided."))
    return request


def _decide(request: RefundRequest, status: Status, staff: Player | None, note: str) -> None:
    request.status, request.note = status, note.strip()
    request.decided_by, request.decided_at = staff, timezone.now()
    request.save()


def _mail(request: RefundRequest) -> None:
    subject, template = gettext_lazy("About your refund"), "wallet/mail/refund_decision.txt"
    write_to(request.purchase.wallet_id, subject, template, request=request)
