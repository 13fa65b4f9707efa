"""The parts of RevenueCat's messages that we read. A field with no default must be there."""

from typing import Annotated, Generic, Literal, TypeVar

from pydantic import ConfigDict, Field

from wallet.store.incoming.messages import Id, Message, Text, Time

T = TypeVar("T")
MOST_AT_ONCE = 1000
Store = Annotated[Id, Field(max_length=24)]
Environment = Literal["PRODUCTION", "SANDBOX"]
Currency = Annotated[str, Field(pattern="^[A-Za-z]{3}$")]
Amount = Annotated[float, Field(gt=-1e12, lt=1e12)]


class Webhook(Message, Generic[T]):
    event: T


class Heading(Message):
    type: Id
    id: Text = ""
    store: Text | None = None
    transaction_id: Text | None = None


class Event(Heading):
    event_timestamp_ms: Time
    app_user_id: Text | None = None
    original_app_user_id: Text | None = None
    aliases: list[Text] | None = None

    @property
    def user_ids(self) -> list[str]:
        names = [self.app_user_id, self.original_app_user_id, *(self.aliases or [])]
        return [name for name in names if name]


class Transaction(Event):
    """News of one purchase, or of one period of a pass. `price` is in US dollars."""

    store: Store
    environment: Environment
    transaction_id: Id
    price: Amount | None = None
    cancel_reason: Text | None = None
    expiration_reason: Text | None = None
    expiration_at_ms: Time | None = None
    grace_period_expiration_at_ms: Time | None = None
    auto_resume_at_ms: Time | None = None

    def reference_of(self, transaction_id: str) -> str:
        """Unique across players, because a store account's purchases can move between them."""
        return f"{self.store}:{self.environment}:{transaction_id}"


class Sale(Transaction):
    product_id: Id
    original_transaction_id: Text | None = None
    quantity: Annotated[int, Field(ge=1, le=MOST_AT_ONCE)] | None = None
    period_type: Text | None = None
    is_family_share: bool | None = None
    purchased_at_ms: Time | None = None
    currency: Currency | None = None
    price_in_purchased_currency: Amount | None = None


class Transfer(Event):
    store: Store | None = None
    transferred_from: list[Text]
    transferred_to: list[Text]
    environment: Environment | None = None


class Adjustment(Message):
    amount: Amount


class CurrencyTransaction(Event):
    source: Id
    adjustments: list[Adjustment] = []
    purchase_environment: Environment | None = None
    virtual_currency_transaction_id: Text | None = None


class Price(Message):
    amount: Amount
    currency: Currency


class Bought(Message):
    """A pack, or a pass's latest period, in the reply about a subscriber."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    store: Store
    is_sandbox: bool
    purchase_date: Time
    store_transaction_id: Text | None = None
    price: Price | None = None
    expires_date: Time | None = None
    period_type: Text | None = None
    ownership_type: Text | None = None
    product_plan_identifier: Text | None = None
    refunded_at: Time | None = None
    billing_issues_detected_at: Time | None = None
    grace_period_expires_date: Time | None = None
    unsubscribe_detected_at: Time | None = None
    auto_resume_date: Time | None = None

    @property
    def naming(self) -> dict[str, str | None]:
        """The fields by which an event would name it."""
        return {
            "store": self.store.upper(),
            "environment": "SANDBOX" if self.is_sandbox else "PRODUCTION",
            "transaction_id": self.store_transaction_id,
        }

    @property
    def reference(self) -> str:
        return ":".join(part or "" for part in self.naming.values())

    def denies(self, field: str) -> bool:
        return field in self.model_fields_set and getattr(self, field) is None


class Subscriber(Message):
    non_subscriptions: dict[Id, list[Bought]]
    subscriptions: dict[Id, Bought]

    @property
    def packs(self) -> list[Bought]:
        return [bought for each in self.non_subscriptions.values() for bought in each]


class SubscriberReply(Message):
    subscriber: Subscriber


class Revenue(Message):
    gross: Amount


class ListedPack(Message):
    """A one-time purchase, as version 2 of the API lists it."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: Id
    store: Store
    environment: Literal["production", "sandbox"]
    store_purchase_identifier: Id
    status: Id
    quantity: Annotated[int, Field(ge=1, le=MOST_AT_ONCE)]
    revenue_in_usd: Revenue | None = None

    @property
    def naming(self) -> dict[str, str]:
        """The fields by which an event would name it."""
        return {
            "store": self.store.upper(),
            "environment": self.environment.upper(),
            "transaction_id": self.store_purchase_identifier,
        }

    @property
    def reference(self) -> str:
        return ":".join(self.naming.values())


class PackPage(Message):
    items: list[ListedPack]
    next_page: str | None = None
