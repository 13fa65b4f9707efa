"""What the store asks of a provider. docs/adding-a-provider.md walks through it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar, NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import Player
from wallet.models import Order, Product, Purchase, RefundRequest, Subscription, Wallet
from wallet.store.calls import ProviderRefused
from wallet.store.incoming.messages import Act, Envelope


class Storefront(NamedTuple):
    """Where a buyer paid. An app store has a page of its own for receipts and refunds.

    It may have another on which a pass is cancelled.
    """

    label: str
    purchases_url: str | None = None
    passes_url: str | None = None


class Check(NamedTuple):
    """One question for a provider. If it fails, the others are still asked."""

    name: str
    run: Callable[[], object]


class Checkout(NamedTuple):
    """The provider's id for a payment page, and its address."""

    session: str
    url: str


@dataclass(frozen=True)
class Refund:
    """`key` is the `RefundRequest.key` that it was made with, if we asked for it."""

    id: str
    cents: int
    made_at: datetime
    key: str = ""
    failure: str = ""


class Simulation(NamedTuple):
    """What `gridlock simulate` asks for. The provider chooses whatever is left empty."""

    what: str
    wallet: Wallet
    at: datetime
    product: Product | None = None
    store: str = ""


class Provider(ABC):
    """It tells us of payments or of ads. Only the abstract methods must be written."""

    name: ClassVar[str]
    label: ClassVar[str]
    webhook_method: ClassVar[str] = "POST"
    reports_purchases: ClassVar[bool] = True
    names_ad_slots: ClassVar[bool] = False
    storefronts: ClassVar[Mapping[str, Storefront]] = {}

    @abstractmethod
    def is_on(self) -> bool:
        """Whether the host has given its settings."""

    def takes_webhooks(self) -> bool:
        return self.is_on()

    @abstractmethod
    def verify(self, request: HttpRequest, body: bytes) -> Envelope:
        """Proves that the provider sent this, or raises a `Refusal`. Nothing is stored yet."""

    @abstractmethod
    def plan(self, body: bytes) -> Act:
        """Parses a stored message, makes any calls, and gives the writes, or raises `Unusable`."""

    def simulate(self, wanted: Simulation) -> list[Envelope]:
        """What it would send, marked as a test, if it can say with no settings and no call."""
        return []

    def for_staff(self, body: bytes) -> bytes:
        """A stored message as the admin shows it."""
        return body

    def checks(self, wallet: Wallet | None) -> Iterator[Check]:
        """What to ask, each hour, about messages that may be lost: of one wallet, or of all."""
        return iter(())

    def sync(self, wallet: Wallet) -> None:  # noqa: B027
        """Asks about a player who says that they have just bought something."""

    def keep_ready(self) -> None:  # noqa: B027
        """Runs each hour while it is on, to fetch what `verify` can't wait for."""

    def delete_customer(self, wallet: Wallet) -> None:  # noqa: B027
        """Erases what it holds of a deleted account. It must be safe to repeat."""

    def as_seller(self) -> "Seller | None":
        return None


class Seller(Provider):
    """A provider that takes payments on this site, and so can be told to give them back.

    No method is called inside a transaction. Each is safe to repeat, and may raise `ProviderDown`
    or `ProviderRefused`.
    """

    def as_seller(self) -> "Seller":
        return self

    def is_in_test_mode(self) -> bool:
        """Whether it takes money that isn't real."""
        return False

    @abstractmethod
    def open_checkout(self, order: Order, player: Player) -> Checkout:
        """Makes the page on which the order is paid."""

    def close_checkout(self, order: Order) -> None:
        """Makes an unpaid order's page unusable."""

    def check_order(self, order: Order) -> None:
        """Asks what became of an order, and puts the answer through the inbox."""

    @abstractmethod
    def refund(self, request: RefundRequest) -> Refund:
        """Gives back `request.cents`, at most once for each `request.key`."""

    def cancel(self, subscription: Subscription) -> None:
        """Stops a pass's billing at once. A seller of passes must write this."""
        raise self._cannot()

    def stop_renewal(self, subscription: Subscription) -> None:
        """Lets a pass run to the end of the period that was paid for."""
        self.cancel(subscription)

    def receipt(self, purchase: Purchase) -> str | None:
        """An address that works now."""
        return None

    def billing_page(self, customer: str, return_url: str) -> str:
        """Where a customer changes their card."""
        raise self._cannot()

    def _cannot(self) -> ProviderRefused:
        return ProviderRefused(self.label, _("It does not offer that."))
