"""The parts of Stripe's objects that we read. A field with no default must be there."""

from typing import Annotated, Generic, TypeVar

from pydantic import BeforeValidator, Field

from wallet.store.incoming.messages import Count, Id, Message, Text, Time, Url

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
    terms: Text | None = None
    age: Text | None = None
    consent: Text | None = None
    pricing: Text | None = None


class Presentment(Message):
    presentment_amount: Count
    presentment_currency: Annotated[str, Field(pattern=r"^[a-z]{3}$")]


class TaxId(Message):
    value: Text | None = None


class CustomerDetails(Message):
    tax_ids: list[TaxId] | None = None


class Totals(Message):
    amount_tax: Count


class Session(StripeObject):
    mode: Id
    status: Id | None
    payment_status: Id
    amount_total: Count | None
    currency: Text | None = None
    total_details: Totals | None = None
    presentment_details: Presentment | None = None
    customer_details: CustomerDetails | None = None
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
    currency: Text | None = None
    payment_intent: Link | None = None
    receipt_url: Url | None = None


class PaymentIntent(StripeObject):
    status: Id
    latest_charge: Charge | None = None
    presentment_details: Presentment | None = None


class Refund(StripeObject):
    amount: Count
    currency: Text | None = None
    status: Id
    created: Time
    payment_intent: Link | None = None
    failure_reason: Text | None = None
    metadata: Metadata | None = None


class Dispute(StripeObject):
    amount: Count
    currency: Text | None = None
    status: Id
    payment_intent: Link | None = None


class EarlyFraudWarning(StripeObject):
    actionable: bool
    fraud_type: Text
    created: Time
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


class Tax(Message):
    amount: int


class UpcomingInvoice(Message):
    """A forecast, which may have no id."""

    amount_due: Count
    parent: InvoiceParent | None = None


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
    total_taxes: list[Tax] | None = None
    customer_tax_ids: list[TaxId] | None = None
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
