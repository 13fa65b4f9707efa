"""How much to refund. What is sent is what was on the page, or the page asks again."""

from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.db.ids import ID_PATTERN, new_id
from wallet.models.store import CURRENCY
from wallet.store.money import dollars, share_paid
from wallet.store.refund_requests import LONGEST_REASON, Seen, Usage, why_not_that_much


class DecisionForm(forms.Form):
    how_much = forms.ChoiceField(widget=forms.RadioSelect, initial="unspent")
    amount = forms.DecimalField(
        widget=forms.NumberInput({"aria-label": gettext_lazy("Another amount, in dollars")}),
        required=False,
        min_value=Decimal("0.01"),
        max_digits=9,
        decimal_places=2,
    )
    cancel_pass = forms.BooleanField(
        label=gettext_lazy("Cancel the pass too"), required=False, initial=True
    )
    note = forms.CharField(
        label=gettext_lazy("Reason, which the player is sent"),
        max_length=LONGEST_REASON,
        widget=forms.Textarea({"rows": 2}),
    )
    shown = forms.CharField(widget=forms.HiddenInput, required=False)
    debt_seen = forms.IntegerField(widget=forms.HiddenInput, required=False)
    cents_seen = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, usage: Usage, data: dict[str, Any] | None) -> None:
        # Whatever was shown before, this page shows the purchase as it is now.
        super().__init__(data and data | {"shown": usage.state}, initial={"shown": usage.state})
        self.usage, self.was_shown = usage, (data or {}).get("shown")
        self.offers = {"unspent": usage.unspent_cents, "all": usage.purchase.refundable_cents}
        self.fields["how_much"].choices = [  # type: ignore[attr-defined]
            ("unspent", _("The unspent share: %s") % self._effect(self.offers["unspent"])),
            ("all", _("All of it: %s") % self._effect(self.offers["all"])),
            ("amount", _("Another amount")),
        ]

    @property
    def seen(self) -> Seen:
        return Seen(self.usage.state, self.cleaned_data["debt_seen"] or 0)

    def _effect(self, cents: int) -> str:
        if cents == 0:
            return _("nothing")
        purchase = self.usage.purchase
        figures = {
            "price": share_paid(purchase, cents),
            "dollars": dollars(cents),
            "credits": self.usage.credits_for(cents),
            "others": self.usage.shortfall_for(cents) - self.usage.debt_for(cents),
            "debt": self.usage.debt_for(cents),
        }
        parts = ["%(price)s" if purchase.currency == CURRENCY else "%(price)s (%(dollars)s)"]
        parts += [_("taking back %(credits)d credits")]
        parts += (
            [_("%(others)d of them from the player's other credits")] if figures["others"] else []
        )
        parts += [_("leaving a debt of %(debt)d")] if figures["debt"] else []
        return ", ".join(parts) % figures

    def clean(self) -> None:
        if "decline" in self.data and "token" not in self.fields:
            return
        if self.was_shown != self.usage.state:
            raise forms.ValidationError(Seen.out_of_date().message)
        if self.errors:
            return
        given = self.cleaned_data
        is_typed = given["how_much"] == "amount"
        if is_typed != (given["amount"] is not None):
            raise forms.ValidationError(_("Choose “Another amount” and fill it in, or do neither."))
        cents = given["cents"] = self.offers.get(
            given["how_much"], int((given["amount"] or 0) * 100)
        )
        if refused := why_not_that_much(self.usage.purchase, cents):
            raise forms.ValidationError(refused.message)
        debt = self.usage.debt_for(cents)
        is_converted = is_typed and self.usage.purchase.currency != CURRENCY
        if debt > (given["debt_seen"] or 0) or (is_converted and cents != given["cents_seen"]):
            self.data = {**self.data, "debt_seen": debt, "cents_seen": cents}
            raise forms.ValidationError(
                _("That is %s. Press Refund again to go ahead.") % self._effect(cents)
            )


class NewRefundForm(DecisionForm):
    # Made when the form is shown, so that sending one form twice is one refund.
    token = forms.RegexField(rf"^{ID_PATTERN}\Z", max_length=12, widget=forms.HiddenInput)

    def __init__(self, usage: Usage, data: dict[str, Any] | None) -> None:
        super().__init__(usage, data)
        self.initial["token"] = new_id()
