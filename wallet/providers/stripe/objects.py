"""The parts of Stripe's objects that we read. A field with no default must be there."""

from typing import Annotated, Generic, TypeVar

from pydantic import BeforeValidator

from wallet.store.messages import Count, Id, Message, Text, Time, Url

T = TypeVar("T")
Link = Annotated[Id, BeforeValidator(lambda it: it.get("id") if isinstance(it, dict) else it)]
"""Stripe gives either an id or the whole object."""


class Listing(Message, Generic[T]):
    data: list[T]
    has_more: bool = False


class Heading(Message):
    id: Id
    type: Text = ""


class Notice(Message):
    """What every event says, whatever it is about."""

    type: Id
    livemode: bool = False


class EventData(Message, Generic[T]):
    object: T


class Event(Notice, Generic[T]):
    created: Time
    data: EventData[T]


class StripeObject(Message):
    id: Id


class Metadata(Message):
    order: Text | None = None
    request: Text | None = None


class Session(StripeObject):
    mode: Id
    status: Id | None
    payment_status: Id
    amount_total: Count | None
    created: Time
    url: Url | None = None
    customer: Link | None = None
    payment_intent: Link | None = None
    subscription: Link | None = None
    metadata: Metadata | None = None


class PortalSession(Message):
    url: Url


class Charge(StripeObject):
    amount_refunded: Count
    payment_intent: Link | None = None
    receipt_url: Url | None = None


class PaymentIntent(StripeObject):
    status: Id
    latest_charge: Charge | None = None


class Refund(StripeObject):
    amount: Count
    status: Id
    created: Time
    payment_intent: Link | None = None
    failure_reason: Text | None = None
    metadata: Metadata | None = None


class Dispute(StripeObject):
    amount: Count
    status: Id
    payment_intent: Link | None = None


class SubscriptionItem(Message):
    current_period_end: Time


class SubscriptionHeading(StripeObject):
    metadata: Metadata | None = None


class Subscription(SubscriptionHeading):
    status: Id
    cancel_at_period_end: bool
    cancel_at: Time | None = None
    latest_invoice: Link | None = None
    items: Listing[SubscriptionItem]


class Period(Message):
    start: Time
    end: Time


class ItemDetails(Message):
    proration: bool


class LineParent(Message):
    subscription_item_details: ItemDetails | None = None


class Line(Message):
    period: Period
    parent: LineParent | None = None

    @property
    def is_proration(self) -> bool:
        details = self.parent.subscription_item_details if self.parent else None
        return details is not None and details.proration


class SubscriptionDetails(Message):
    subscription: Link
    metadata: Metadata | None = None


class InvoiceParent(Message):
    subscription_details: SubscriptionDetails | None = None


class Transitions(Message):
    paid_at: Time | None = None


class Invoice(StripeObject):
    status: Id | None
    billing_reason: Id | None
    amount_paid: Count
    subtotal: int
    created: Time
    lines: Listing[Line]
    status_transitions: Transitions = Transitions()
    customer: Link | None = None
    parent: InvoiceParent | None = None
    hosted_invoice_url: Url | None = None
    # Only versions of the API before 2025-03-31 have this.
    subscription: Link | None = None

    @property
    def pass_details(self) -> SubscriptionDetails | None:
        return self.parent.subscription_details if self.parent else None


class PaidWith(Message):
    payment_intent: Link | None = None


class InvoicePayment(Message):
    invoice: Link
    status: Id
    payment: PaidWith
