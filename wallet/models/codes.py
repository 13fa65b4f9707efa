import re
import secrets

from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from wallet.models.ledger import Wallet

LONGEST_CODE = 32
# No two of these look alike.
_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


def random_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _letter in range(12))


def plain_code(typed: str) -> str:
    """Case, spaces and dashes make no difference."""
    return re.sub(r"[\s-]", "", typed).upper()


class Code(models.Model):
    """Worth some earned credits, once for each player. Its row's lock guards `uses`."""

    text = models.CharField(
        _("code"),
        max_length=LONGEST_CODE,
        unique=True,
        validators=[RegexValidator(r"^[A-Z0-9]{6,}\Z", _("Use six or more letters and digits."))],
        help_text=_("Keep the random one unless it is to be public: words are easy to guess."),
    )
    credits = models.PositiveIntegerField(
        _("credits"), validators=[MinValueValidator(1), MaxValueValidator(10_000)]
    )
    most_uses = models.PositiveIntegerField(
        _("players in all"),
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(1_000_000)],
    )
    uses = models.PositiveIntegerField(_("redeemed"), default=0, editable=False)
    starts_at = models.DateTimeField(_("starts"), default=timezone.now)
    ends_at = models.DateTimeField(
        _("ends"), null=True, blank=True, help_text=_("Empty means never.")
    )
    is_on = models.BooleanField(_("on"), default=True)
    note = models.CharField(_("note for staff"), max_length=200, blank=True)

    class Meta:
        verbose_name = _("code")
        verbose_name_plural = _("codes")
        default_permissions = ["view", "add", "change"]
        constraints = [
            models.CheckConstraint(
                condition=Q(ends_at=None) | Q(ends_at__gt=F("starts_at")),
                name="code_ends_after_it_starts",
                violation_error_message=_("It must end after it starts."),
            )
        ]

    def __str__(self) -> str:
        return self.text


class Redemption(models.Model):
    code = models.ForeignKey(Code, models.PROTECT, related_name="redemptions", db_index=False)
    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["code", "wallet"], name="once_per_wallet")]

    def __str__(self) -> str:
        return f"{self.code}: {self.wallet}"
