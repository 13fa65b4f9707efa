"""What is on sale, and what was bought."""

from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from common.models import PublicModel
from wallet.models.ledger import Lot, Wallet
from wallet.models.providers import Payment
from wallet.registry import provider_choices, sellers

CURRENCY = "usd"
LEAST_CENTS = 50
RENEWING_HERE = Q(
    status__in=["active", "past_due"], renews=True, must_cancel=False, order__isnull=False
)


class Product(models.Model):
    class Kind(models.TextChoices):
        PACK = "pack", _("pack")
        PASS = "pass", _("monthly pass")

    code = models.SlugField(_("code"), unique=True)
    name = models.CharField(_("name"), max_length=80)
    kind = models.CharField(_("kind"), max_length=8, choices=Kind, default=Kind.PACK)
    credits = models.PositiveIntegerField(
        _("credits"),
        validators=[MinValueValidator(1), MaxValueValidator(100_000)],
        help_text=_("For a pass, in each period."),
    )
    cents = models.PositiveIntegerField(
        _("price in US cents"),
        validators=[MinValueValidator(LEAST_CENTS), MaxValueValidator(1_000_000)],
        help_text=_("What the site charges. An app store has its own price."),
    )
    app_store_id = models.CharField(
        _("App Store id"), max_length=255, blank=True, help_text=_("Empty means the code.")
    )
    play_store_id = models.CharField(
        _("Google Play id"),
        max_length=255,
        blank=True,
        help_text=_("Empty means the code. A pass with a base plan is subscription:plan."),
    )
    is_on_sale = models.BooleanField(
        _("on sale"), default=True, help_text=_("Payments for it are honoured either way.")
    )

    class Meta:
        verbose_name = _("product")
        verbose_name_plural = _("products")
        ordering = ["kind", "cents", "code"]
        default_permissions = ["view", "add", "change"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_pass(self) -> bool:
        return self.kind == self.Kind.PASS

    @property
    def store_ids(self) -> dict[str, str]:
        return {
            "appStore": self.app_store_id or self.code,
            "playStore": self.play_store_id or self.code,
        }

    def clean(self) -> None:
        for other in Product.objects.exclude(pk=self.pk):
            if shared := {*self.store_ids.values()} & {*other.store_ids.values()}:
                message = _("“%(other)s” already has the store id %(id)s.")
                raise ValidationError(message % {"other": other, "id": shared.pop()})


class Order(PublicModel):
    """A visit to a seller's checkout. It keeps the name, credits and price that were shown."""

    class Status(models.TextChoices):
        OPEN = "open", _("open")
        PENDING = "pending", _("payment pending")
        PAID = "paid", _("paid")
        FAILED = "failed", _("payment failed")
        EXPIRED = "expired", _("abandoned")

    wallet = models.ForeignKey(
        Wallet, models.PROTECT, related_name="orders", verbose_name=_("wallet")
    )
    product = models.ForeignKey(
        Product, models.PROTECT, related_name="+", verbose_name=_("product")
    )
    provider = models.CharField(_("provider"), max_length=16, choices=provider_choices)
    name = models.CharField(_("sold as"), max_length=80, default="")
    credits = models.PositiveIntegerField(_("credits"))
    cents = models.PositiveIntegerField(_("price in US cents"))
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.OPEN)
    session = models.CharField(_("Checkout session"), max_length=255, blank=True, db_index=True)
    url = models.TextField(blank=True)
    customer = models.CharField(_("customer"), max_length=255, blank=True, db_index=True)
    must_close = models.BooleanField(default=False, help_text=_("Its page is yet to be closed."))
    created_at = models.DateTimeField(_("time"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("order")
        verbose_name_plural = _("orders")
        default_permissions = ["view"]
        indexes = [models.Index(fields=["status", "created_at"], name="orders_by_status")]

    def __str__(self) -> str:
        return self.pk


class Subscription(models.Model):
    """A pass's status. It grants nothing: each period that is paid for is a purchase.

    One sold here has an order, and one row for its whole life. An app store's has a row for each
    period.
    """

    class Status(models.TextChoices):
        PENDING = "pending", _("payment pending")
        ACTIVE = "active", _("active")
        PAST_DUE = "past_due", _("payment overdue")
        PAUSED = "paused", _("paused")
        ENDED = "ended", _("ended")

    class Why(models.TextChoices):
        PLAYER = "player", _("the player cancelled it")
        STAFF = "staff", _("staff cancelled it")
        SECOND = "second", _("it is a second pass")
        REFUNDED = "refunded", _("its payment was refunded")
        DISPUTED = "disputed", _("its payment was disputed")
        DELETED = "deleted", _("the account was deleted")

    provider = models.CharField(max_length=16, choices=provider_choices)
    reference = models.CharField(max_length=300, unique=True)
    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="subscriptions")
    product = models.ForeignKey(Product, models.PROTECT, related_name="+")
    store = models.CharField(max_length=32)
    order = models.ForeignKey(Order, models.PROTECT, null=True, related_name="subscriptions")
    status = models.CharField(max_length=8, choices=Status)
    renews = models.BooleanField(default=True)
    ends_at = models.DateTimeField(db_index=True)
    checked_at = models.DateTimeField(null=True, help_text=_("When the seller was last asked."))
    must_cancel = models.BooleanField(default=False, help_text=_("The seller is yet to be told."))
    must_stop = models.BooleanField(default=False, help_text=_("The same, of its renewal alone."))
    why_stopped = models.CharField(max_length=8, choices=Why, blank=True)
    doubled_at = models.DateTimeField(null=True, help_text=_("When it was found to be a second."))
    needs_review = models.BooleanField(default=False)
    # What its holder last heard of the price of a new pass, and of their own next renewal.
    known_list_cents = models.PositiveIntegerField(null=True)
    known_renewal_cents = models.PositiveBigIntegerField(null=True)

    class Meta:
        default_permissions = []
        permissions = [("cancel_subscription", "Can cancel a pass")]
        indexes = [
            models.Index(fields=["id"], condition=Q(must_cancel=True), name="passes_to_cancel"),
            models.Index(fields=["id"], condition=Q(must_stop=True), name="passes_to_stop"),
            models.Index(fields=["id"], condition=Q(needs_review=True), name="passes_to_review"),
            models.Index(
                fields=["product", "known_list_cents"],
                condition=RENEWING_HERE,
                name="passes_by_known_price",
            ),
        ]

    def __str__(self) -> str:
        return self.reference

    def save(self, *args: Any, **options: Any) -> None:
        """Whatever may start or resume its billing must come this way, and not by `update`."""
        super().save(*args, **options)
        PassChange.objects.create(wallet_id=self.wallet_id)

    @property
    def is_sold_here(self) -> bool:
        return self.order_id is not None

    @property
    def name(self) -> str:
        """As it was sold."""
        sale = self.order or self.purchases.first()
        return sale.name if sale else self.product.name

    @property
    def is_stopping(self) -> bool:
        """The seller has not confirmed it yet."""
        return self.must_cancel or self.must_stop


class PassChange(models.Model):
    """This wallet may now be paying for two passes. The row goes once that has been looked into."""

    wallet = models.ForeignKey(Wallet, models.CASCADE, related_name="+")

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return str(self.wallet_id)


class Purchase(PublicModel):
    """A pack, or one period of a pass, that was paid for and granted."""

    class Status(models.TextChoices):
        PAID = "paid", _("paid")
        PARTLY_REFUNDED = "partly_refunded", _("partly refunded")
        REFUNDED = "refunded", _("refunded")
        DISPUTED = "disputed", _("disputed")

    payment = models.ForeignKey(
        Payment, models.PROTECT, related_name="purchases", verbose_name=_("payment")
    )
    provider = models.CharField(_("provider"), max_length=16, choices=provider_choices)
    store = models.CharField(_("store"), max_length=32)
    wallet = models.ForeignKey(
        Wallet, models.PROTECT, related_name="purchases", db_index=False, verbose_name=_("wallet")
    )
    product = models.ForeignKey(
        Product, models.PROTECT, related_name="+", verbose_name=_("product")
    )
    name = models.CharField(_("sold as"), max_length=80, default="")
    quantity = models.PositiveSmallIntegerField(_("quantity"), default=1)
    lot = models.OneToOneField(Lot, models.PROTECT, related_name="purchase", verbose_name=_("lot"))
    cents = models.PositiveBigIntegerField(_("price in US cents"))
    paid_amount = models.PositiveBigIntegerField(
        null=True, help_text=_("In the currency's minor unit. Empty if the provider didn't say.")
    )
    currency = models.CharField(_("currency"), max_length=3, default=CURRENCY)
    tax_cents = models.PositiveBigIntegerField(default=0, help_text=_("Part of the price."))
    buyer_tax_id = models.CharField(_("buyer's tax id"), max_length=255, blank=True)
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.PAID)
    refunded_cents = models.PositiveBigIntegerField(default=0)
    disputed_cents = models.PositiveBigIntegerField(default=0)
    subscription = models.ForeignKey(
        Subscription, models.PROTECT, null=True, related_name="purchases"
    )
    chain = models.CharField(
        max_length=300,
        blank=True,
        db_index=True,
        help_text=_("Shared by an app-store pass's periods."),
    )
    paid_until = models.DateTimeField(_("paid until"), null=True, blank=True)
    receipt_url = models.TextField(blank=True)
    is_sandbox = models.BooleanField(_("sandbox"), default=False)
    bought_at = models.DateTimeField(_("bought"), db_index=True)

    class Meta:
        verbose_name = _("purchase")
        verbose_name_plural = _("purchases")
        default_permissions = ["view"]
        indexes = [
            models.Index(fields=["wallet", "bought_at", "id"], name="purchases_by_wallet"),
            models.Index(fields=["status", "bought_at"], name="purchases_by_status"),
        ]

    def __str__(self) -> str:
        return self.name if self.quantity == 1 else f"{self.name} × {self.quantity}"

    def get_absolute_url(self) -> str:
        return reverse("purchase", args=[self.pk])

    @property
    def latest_request(self) -> "RefundRequest | None":
        requests = self.refund_requests.all()
        return max(requests, key=lambda each: (each.is_undecided, each.created_at), default=None)

    @property
    def is_sold_here(self) -> bool:
        return self.provider in sellers()

    @property
    def refundable_cents(self) -> int:
        """Through us: an app store makes its own refunds, and a bank decides a dispute."""
        if not self.is_sold_here or self.disputed_cents:
            return 0
        return self.cents - self.refunded_cents


class RefundRequest(PublicModel):
    """Changed only under the lock of its purchase's payment."""

    class Status(models.TextChoices):
        OPEN = "open", _("under review")
        SENDING = "sending", _("approved, being sent")
        REFUNDED = "refunded", _("refunded")
        DECLINED = "declined", _("declined")

    UNDECIDED = (Status.OPEN, Status.SENDING)

    purchase = models.ForeignKey(
        Purchase, models.PROTECT, related_name="refund_requests", verbose_name=_("purchase")
    )
    reason = models.TextField(_("player's reason"), blank=True)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.OPEN)
    cents = models.PositiveBigIntegerField(default=0)
    cancels_pass = models.BooleanField(default=False)
    note = models.TextField(_("note to the player"), blank=True)
    attempt = models.PositiveSmallIntegerField(default=1, help_text=_("Rises with each refusal."))
    fault = models.TextField(_("what the seller said"), blank=True)
    decided_by = models.ForeignKey(
        Player,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("decided by"),
    )
    decided_at = models.DateTimeField(_("decided"), null=True, blank=True)
    is_from_staff = models.BooleanField(default=False, help_text=_("The player did not ask."))
    created_at = models.DateTimeField(_("asked"), default=timezone.now)

    class Meta:
        verbose_name = _("refund request")
        verbose_name_plural = _("refund requests")
        ordering = ["created_at", "id"]
        default_permissions = ["view"]
        permissions = [("decide_refundrequest", "Can refund or decline a request")]
        indexes = [
            models.Index(fields=["status", "created_at"], name="requests_by_status"),
            models.Index(fields=["created_at"], name="requests_by_age"),
        ]

    def __str__(self) -> str:
        return f"{self.purchase.wallet}: {self.purchase}"

    @property
    def is_undecided(self) -> bool:
        return self.status in self.UNDECIDED

    @property
    def key(self) -> str:
        """Names this attempt to the seller, so that sending it again refunds nothing more."""
        return f"refund-{self.pk}-{self.attempt}"
