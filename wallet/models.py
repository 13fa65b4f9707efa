import uuid
from datetime import datetime, timedelta

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from common.append_only import AppendOnlyModel


class Bucket(models.TextChoices):
    """In the order that they are spent."""

    SUBSCRIPTION = "subscription", _("subscription")
    EARNED = "earned", _("earned")
    PURCHASED = "purchased", _("purchased")


EXPIRING_BUCKETS = (Bucket.SUBSCRIPTION, Bucket.EARNED)


class Wallet(models.Model):
    """One person's credits. Every write to them holds this row's lock."""

    player = models.OneToOneField(
        Player, models.PROTECT, primary_key=True, related_name="wallet", verbose_name=_("player")
    )
    app_user_id = models.UUIDField(_("app user id"), default=uuid.uuid4, unique=True)
    # What each bucket's lots hold, even those whose expiry is still to be recorded.
    # wallet.ledger.balances has what can be spent.
    subscription = models.PositiveBigIntegerField(default=0)
    earned = models.PositiveBigIntegerField(default=0)
    purchased = models.PositiveBigIntegerField(default=0)
    debt = models.PositiveBigIntegerField(_("debt"), default=0)
    daily_claimed_on = models.DateField(_("last daily reward"), null=True, blank=True)
    daily_streak = models.PositiveIntegerField(_("streak on that day"), default=0)

    class Meta:
        verbose_name = _("wallet")
        verbose_name_plural = _("wallets")
        default_permissions = ["view"]
        permissions = [("adjust_wallet", "Can adjust a wallet's credits")]

    def __str__(self) -> str:
        return self.player.name


class Transfer(AppendOnlyModel):
    """One operation, and one line of a wallet's history. Its entries sum to zero."""

    class Kind(models.TextChoices):
        SIGN_UP = "sign_up", _("sign-up bonus")
        DAILY = "daily", _("daily reward")
        ADJUSTMENT = "adjustment", _("adjustment")
        SPEND = "spend", _("spend")
        RETURN = "return", _("return")
        EXPIRY = "expiry", _("expiry")

    key = models.CharField(_("idempotency key"), max_length=255, unique=True)
    fingerprint = models.CharField(max_length=32)
    kind = models.CharField(_("kind"), max_length=16, choices=Kind)
    wallet = models.ForeignKey(
        Wallet, models.PROTECT, related_name="transfers", db_index=False, verbose_name=_("wallet")
    )
    amount = models.BigIntegerField(_("amount"), help_text=_("What the wallet gained or lost."))
    label = models.TextField(_("label"))
    link = models.TextField(_("link"), blank=True)
    reference = models.CharField(_("reference"), max_length=255, blank=True, db_index=True)
    actor = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("made by")
    )
    reverses = models.OneToOneField(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="reversal",
        verbose_name=_("reverses"),
    )
    created_at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name = _("transfer")
        verbose_name_plural = _("transfers")
        default_permissions = ["view"]
        indexes = [models.Index(fields=["wallet", "id"], name="wallet_history")]
        constraints = [
            models.CheckConstraint(condition=~Q(key=""), name="transfer_has_a_key"),
            models.CheckConstraint(condition=~Q(amount=0), name="transfer_moves_credits"),
            models.CheckConstraint(
                condition=~Q(kind__in=["spend", "expiry"]) | Q(amount__lt=0),
                name="spends_and_expiries_take",
            ),
            models.CheckConstraint(
                condition=~Q(kind="return") | Q(reverses__isnull=False, amount__gt=0),
                name="return_gives_back_a_transfer",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.amount:+d} {self.label}"


class LotQuerySet(models.QuerySet["Lot"]):
    def holding(self) -> "LotQuerySet":
        # The partial indexes have this condition, so used-up lots are never read.
        return self.filter(remaining__gt=0)

    def lapsed(self, now: datetime) -> "LotQuerySet":
        """Past their time, with an expiry still to record."""
        return self.holding().filter(expires_at__lte=now)

    def spendable(self, bucket: Bucket, now: datetime) -> "LotQuerySet":
        """In the order that they are spent."""
        lots = self.holding().filter(bucket=bucket).order_by("expires_at", "id")
        return lots.filter(expires_at__gt=now) if bucket in EXPIRING_BUCKETS else lots


class Lot(models.Model):
    """The credits of one grant. `remaining` is the sum of the lot's entries."""

    wallet = models.ForeignKey(
        Wallet, models.PROTECT, related_name="lots", verbose_name=_("wallet")
    )
    source = models.ForeignKey(
        Transfer, models.PROTECT, related_name="lots", verbose_name=_("source")
    )
    bucket = models.CharField(_("bucket"), max_length=16, choices=Bucket)
    granted = models.PositiveBigIntegerField(_("granted"))
    remaining = models.PositiveBigIntegerField(_("remaining"), default=0)
    expires_at = models.DateTimeField(_("expires"), null=True, blank=True)

    objects = LotQuerySet.as_manager()

    class Meta:
        verbose_name = _("lot")
        verbose_name_plural = _("lots")
        default_permissions = ["view"]
        indexes = [
            models.Index(
                fields=["wallet", "bucket", "expires_at", "id"],
                condition=Q(remaining__gt=0),
                name="lots_in_spending_order",
            ),
            models.Index(
                fields=["expires_at"], condition=Q(remaining__gt=0), name="lots_to_expire"
            ),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(granted__gt=0, remaining__lte=F("granted")),
                name="lot_holds_at_most_its_grant",
            ),
            models.CheckConstraint(
                condition=Q(bucket="purchased", expires_at__isnull=True)
                | Q(bucket__in=["subscription", "earned"], expires_at__isnull=False),
                name="only_purchased_lots_last",
            ),
        ]

    def __str__(self) -> str:
        return f"#{self.pk} ({self.get_bucket_display()})"

    def is_past_its_time(self, now: datetime) -> bool:
        return self.expires_at is not None and self.expires_at <= now


class Account(models.TextChoices):
    """The first two are a wallet's. The rest are the house's, and store no balance: if they did,
    every spend on the site would wait for one row."""

    LOT = "lot", _("a lot")
    DEBT = "debt", _("the wallet's debt")
    REWARDS = "rewards", _("house: rewards")
    ADJUSTMENTS = "adjustments", _("house: adjustments")
    SPENT = "spent", _("house: spent")
    EXPIRED = "expired", _("house: expired")


class Entry(AppendOnlyModel):
    """What one account gained or lost by a transfer."""

    transfer = models.ForeignKey(
        Transfer, models.PROTECT, related_name="entries", verbose_name=_("transfer")
    )
    account = models.CharField(_("account"), max_length=16, choices=Account)
    lot = models.ForeignKey(
        Lot, models.PROTECT, null=True, blank=True, related_name="entries", verbose_name=_("lot")
    )
    amount = models.BigIntegerField(_("amount"))

    class Meta:
        verbose_name = _("entry")
        verbose_name_plural = _("entries")
        default_permissions = []
        constraints = [
            models.CheckConstraint(condition=~Q(amount=0), name="entry_moves_credits"),
            models.CheckConstraint(
                condition=Q(account="lot", lot__isnull=False)
                | (~Q(account="lot") & Q(lot__isnull=True)),
                name="only_lot_entries_name_a_lot",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.amount:+d} {self.get_account_display()}"


def _figure(
    name: StrOrPromise, default: int, least: int = 1, most: int = 1000
) -> "models.PositiveIntegerField[int, int]":
    bounds = [MinValueValidator(least), MaxValueValidator(most)]
    return models.PositiveIntegerField(name, default=default, validators=bounds)


class Tariff(models.Model):
    """The figures that staff edit. There is one row; until it is made, the defaults hold."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    utility_price = _figure(_("utility special"), 5)
    tactical_price = _figure(_("tactical special"), 10)
    spectacle_price = _figure(_("spectacle special"), 20)
    sign_up_bonus = _figure(_("sign-up bonus"), 50, least=0, most=10_000)
    daily_base = _figure(_("daily reward"), 10)
    daily_step = _figure(_("extra for each day of a streak"), 2, least=0)
    daily_most = _figure(_("largest daily reward"), 20)
    earned_lifetime_days = _figure(_("days that earned credits last"), 90, most=3650)

    class Meta:
        verbose_name = verbose_name_plural = _("prices and rewards")
        default_permissions = ["view", "change"]
        constraints = [
            models.CheckConstraint(condition=Q(id=1), name="one_tariff"),
            models.CheckConstraint(
                condition=Q(daily_most__gte=F("daily_base")),
                name="daily_cap_covers_the_base",
                violation_error_message=_("The largest daily reward is below the daily reward."),
            ),
        ]

    def __str__(self) -> str:
        return str(_("Prices and rewards"))

    @classmethod
    def current(cls) -> "Tariff":
        return cls.objects.first() or cls()

    @property
    def special_prices(self) -> dict[str, int]:
        return {
            "utility": self.utility_price,
            "tactical": self.tactical_price,
            "spectacle": self.spectacle_price,
        }

    @property
    def earned_lifetime(self) -> timedelta:
        return timedelta(days=self.earned_lifetime_days)

    def daily_reward(self, streak_before: int) -> int:
        return min(self.daily_base + self.daily_step * streak_before, self.daily_most)
