"""How the host sells, and what buyers agreed to and were told."""

from django.core.validators import MaxValueValidator, RegexValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from wallet.models.ledger import Wallet
from wallet.models.providers import Payment
from wallet.models.store import Order

ELECTRONIC_SERVICES = "txcd_10000000"


def _tax_code(name: StrOrPromise) -> "models.CharField[str, str]":
    shape = RegexValidator(r"^txcd_[0-9]{8}\Z", _("A tax code is txcd_ and eight digits."))
    return models.CharField(name, max_length=13, default=ELECTRONIC_SERVICES, validators=[shape])


class Shop(models.Model):
    """The store's settings. There is one row; until it is made, the defaults hold."""

    class Tax(models.TextChoices):
        UNDECIDED = "undecided", _("Not decided yet: collect none")
        NONE = "none", _("Collect none")
        INCLUSIVE = "inclusive", _("Collect it, as part of the price")
        EXCLUSIVE = "exclusive", _("Collect it, on top of the price")

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    seller_name = models.CharField(_("legal name"), max_length=200, blank=True)
    seller_address = models.TextField(_("postal address"), max_length=500, blank=True)
    seller_tax_id = models.CharField(_("your VAT or tax id"), max_length=50, blank=True)
    tax = models.CharField(_("tax"), max_length=9, choices=Tax, default=Tax.UNDECIDED)
    pack_tax_code = _tax_code(_("tax code of packs"))
    pass_tax_code = _tax_code(_("tax code of passes"))
    asks_for_tax_ids = models.BooleanField(_("let a business give its VAT id"), default=True)
    has_local_currencies = models.BooleanField(_("offer local currencies"), default=False)
    mails_receipts = models.BooleanField(_("mail a receipt for each purchase"), default=True)
    mails_price_changes = models.BooleanField(_("mail subscribers a price change"), default=True)
    asks_at_sign_up = models.BooleanField(_("ask for agreement at sign-up"), default=True)
    asks_at_checkout = models.BooleanField(
        _("ask at checkout for agreement, and consent to immediate delivery"), default=True
    )
    minimum_age = models.PositiveSmallIntegerField(
        _("minimum age"),
        default=16,
        validators=[MaxValueValidator(25)],
        help_text=_("A player confirms it when agreeing. 0 asks nothing."),
    )
    queues_fraud_warnings = models.BooleanField(
        _("put early fraud warnings in the work queue"), default=True
    )
    takes_codes = models.BooleanField(_("let players redeem codes"), default=True)

    class Meta:
        verbose_name = verbose_name_plural = _("store settings")
        default_permissions = ["view", "change"]
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_shop")]

    def __str__(self) -> str:
        return str(_("Store settings"))

    @classmethod
    def current(cls) -> "Shop":
        return cls.objects.first() or cls()

    @property
    def collects_tax(self) -> bool:
        return self.tax in (self.Tax.INCLUSIVE, self.Tax.EXCLUSIVE)


class Terms(models.Model):
    """One wording of the terms, kept so that an agreement can be read as it was made."""

    version = models.CharField(_("version"), max_length=12, primary_key=True)
    text = models.TextField(_("text"))

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return self.version


class Agreement(models.Model):
    class Way(models.TextChoices):
        SIGN_UP = "sign_up", _("ticked a box at sign-up")
        CHECKOUT = "checkout", _("ticked a box at checkout")
        NOTICE = "notice", _("paid beside a notice")

    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="+", verbose_name=_("wallet"))
    terms = models.ForeignKey(Terms, models.PROTECT, related_name="+", verbose_name=_("version"))
    minimum_age = models.PositiveSmallIntegerField(_("confirmed an age of at least"))
    way = models.CharField(_("how"), max_length=8, choices=Way)
    order = models.OneToOneField(
        Order, models.PROTECT, null=True, related_name="+", verbose_name=_("order")
    )
    at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name = _("agreement")
        verbose_name_plural = _("agreements")
        default_permissions = ["view"]

    def __str__(self) -> str:
        return f"{self.wallet}: {self.terms_id}"


class FraudWarning(models.Model):
    """A card's issuer suspects a payment. It moves no money, but a dispute often follows."""

    reference = models.CharField(_("provider's id"), max_length=255, unique=True)
    payment = models.ForeignKey(
        Payment, models.PROTECT, related_name="+", verbose_name=_("payment")
    )
    reason = models.CharField(_("reason"), max_length=255)
    is_open = models.BooleanField(_("open"), default=True, db_index=True)
    at = models.DateTimeField(_("time"))

    class Meta:
        verbose_name = _("fraud warning")
        verbose_name_plural = _("fraud warnings")
        default_permissions = ["view"]

    def __str__(self) -> str:
        return self.reference
