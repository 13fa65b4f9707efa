import uuid
from datetime import datetime

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from common.db.append_only import AppendOnlyModel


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
    is_tester = models.BooleanField(
        _("tester"), default=False, help_text=_("Sandbox purchases grant credits to a tester.")
    )
    merged_into = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("merged into"),
    )
    closed_at = models.DateTimeField(_("account deleted"), null=True, blank=True)
    must_erase = models.BooleanField(
        default=False, db_default=False, help_text=_("Providers are yet to delete their customer.")
    )

    class Meta:
        verbose_name = _("wallet")
        verbose_name_plural = _("wallets")
        default_permissions = ["view"]
        permissions = [
            ("adjust_wallet", "Can adjust a wallet's credits"),
            ("mark_tester", "Can mark a tester"),
            ("merge_accounts", "Can merge two accounts"),
        ]
        indexes = [
            models.Index(
                fields=["closed_at"], condition=Q(closed_at__isnull=False), name="closed_wallets"
            ),
            models.Index(fields=["player"], condition=Q(is_tester=True), name="testers"),
            models.Index(fields=["player"], condition=Q(must_erase=True), name="wallets_to_erase"),
        ]

    def __str__(self) -> str:
        return self.player.name

    @property
    def holder(self) -> "Wallet":
        """The one that has its credits: itself, or the one that it was merged into."""
        return self.merged_into or self


class Transfer(AppendOnlyModel):
    """One operation, and one line of a wallet's history. Its entries sum to zero."""

    class Kind(models.TextChoices):
        SIGN_UP = "sign_up", _("sign-up bonus")
        DAILY = "daily", _("daily reward")
        ADJUSTMENT = "adjustment", _("adjustment")
        SPEND = "spend", _("spend")
        RETURN = "return", _("return")
        EXPIRY = "expiry", _("expiry")
        REVIVAL = "revival", _("expiry undone")
        AD = "ad", _("rewarded ad")
        CODE = "code", _("code redeemed")
        PRIZE = "prize", _("tournament prize")
        PURCHASE = "purchase", _("purchase")
        TAKE_BACK = "take_back", _("taken back")
        DEBT_PAYMENT = "debt_payment", _("debt paid")
        RESTORATION = "restoration", _("restored")
        MERGE = "merge", _("merge")
        EXTRA_BONUS = "extra_bonus", _("second sign-up bonus")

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
    take_back = models.ForeignKey(
        "TakeBack", models.PROTECT, null=True, blank=True, related_name="transfers"
    )
    created_at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name = _("transfer")
        verbose_name_plural = _("transfers")
        default_permissions = ["view"]
        indexes = [
            models.Index(fields=["wallet", "id"], name="wallet_history"),
            models.Index(fields=["kind", "id"], name="transfers_by_kind"),
        ]
        constraints = [
            models.CheckConstraint(condition=~Q(key=""), name="transfer_has_a_key"),
            models.CheckConstraint(
                # Paying debt lowers a lot and the debt alike.
                condition=~Q(amount=0) | Q(kind="debt_payment"),
                name="transfer_moves_credits",
            ),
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
            models.Index(fields=["bucket", "id"], name="lots_by_bucket"),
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
    SALES = "sales", _("house: sales")
    CLEARING = "clearing", _("house: merges")
    SPENT = "spent", _("house: spent")
    POT = "pot", _("house: tournaments' pots")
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


class TakeBack(models.Model):
    """How much of one lot's grant is withdrawn now, by refunds and disputes."""

    lot = models.OneToOneField(Lot, models.PROTECT, primary_key=True, related_name="take_back")
    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="take_backs")
    credits = models.PositiveBigIntegerField(default=0)
    forgiven = models.PositiveBigIntegerField(default=0, help_text=_("Had expired unspent."))
    owed = models.PositiveBigIntegerField(default=0, help_text=_("Its share of the debt."))

    class Meta:
        default_permissions = []
        constraints = [
            models.CheckConstraint(
                condition=Q(credits__gte=F("forgiven") + F("owed")), name="owed_was_taken_back"
            )
        ]

    def __str__(self) -> str:
        return f"{self.credits} of lot {self.pk}"

    @property
    def house_account(self) -> Account:
        """Where the credits go back to."""
        return Account.POT if self.lot.source.kind == Transfer.Kind.PRIZE else Account.SALES
