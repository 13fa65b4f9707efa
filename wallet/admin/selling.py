from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _

from accounts.rights import staff_who_may
from common.staff.admin_tools import ReasonForm, WithActs, action_form_page
from wallet.admin.searching import MoneyList
from wallet.admin.single_row import SingleRowAdmin
from wallet.models import Agreement, FraudWarning, Shop
from wallet.store import fraud_warnings

SELLER = _("Printed on receipts, and on mail about prices.")
TAX = _(
    "Stripe Tax works it out, so first set that up in Stripe's dashboard, with the places where "
    "you are registered. A change applies to new orders, and not to running passes."
)
CONSENT = _("Accounts that an app makes agree at checkout, or in their app store.")


@admin.register(Shop)
class ShopAdmin(SingleRowAdmin):
    fieldsets = [
        (
            _("Seller"),
            {"description": SELLER, "fields": ["seller_name", "seller_address", "seller_tax_id"]},
        ),
        (
            _("Tax"),
            {
                "description": TAX,
                "fields": ["tax", "pack_tax_code", "pass_tax_code", "asks_for_tax_ids"],
            },
        ),
        (
            _("Consent"),
            {
                "description": CONSENT,
                "fields": ["asks_at_sign_up", "asks_at_checkout", "minimum_age"],
            },
        ),
        (_("Mail"), {"fields": ["mails_receipts", "mails_price_changes"]}),
        (_("More"), {"fields": ["has_local_currencies", "queues_fraud_warnings", "takes_codes"]}),
    ]


@admin.register(Agreement)
class AgreementAdmin(MoneyList):
    list_display = ["id", "at", "wallet", "way", "terms", "minimum_age"]
    list_select_related = ["wallet__player", "terms"]
    ordering = ["-id"]
    search_fields = ["order"]
    fields = ["wallet", "at", "way", "order", "minimum_age", "terms", "wording"]

    @admin.display(description=_("The terms then"))
    def wording(self, agreement: Agreement) -> str:
        return agreement.terms.text


@admin.register(FraudWarning)
class FraudWarningAdmin(WithActs, MoneyList):
    acts = ("dismiss",)
    list_display = ["reference", "at", "reason", "is_open"]
    list_filter = ["is_open"]
    ordering = ["-id"]
    search_fields = ["reference", "payment__reference"]
    wallet_field = "payment__purchases__wallet"
    fields = ["purchase", "reason", "at", "reference", "payment", "what_now"]

    @admin.display(description=_("Purchase"))
    def purchase(self, warning: FraudWarning) -> str:
        if purchase := fraud_warnings.purchase_behind(warning):
            url = reverse("admin:wallet_purchase_change", args=[purchase.pk])
            return format_html('<a href="{}">{}: {}</a>', url, purchase.wallet, purchase)
        return str(_("None here has this payment."))

    @admin.display(description=_("What now"))
    def what_now(self, warning: FraudWarning) -> str:
        if not fraud_warnings.awaiting_staff().filter(pk=warning.pk).exists():
            return str(_("Nothing: it was dismissed, refunded or disputed."))
        dismissal = reverse("admin:wallet_fraudwarning_dismiss", args=[warning.pk])
        acts = [(dismissal, _("Dismiss the warning"))]
        if purchase := fraud_warnings.purchase_behind(warning):
            refund = reverse("admin:wallet_refundrequest_start", args=[purchase.pk])
            acts.insert(0, (refund, _("Refund all of it, which can avoid a dispute")))
        return format_html_join(" · ", '<a href="{}">{}</a>', acts)

    def dismiss_view(self, request: HttpRequest, row_id: int) -> HttpResponse:
        staff_who_may(request, "wallet.decide_refundrequest")
        warning, form = get_object_or_404(FraudWarning, pk=row_id), ReasonForm(request.POST or None)
        if not form.is_valid():
            note = _("The warning leaves the queue, and the buyer keeps the credits.")
            return action_form_page(self, request, warning, form, str(_("Dismiss")), str(note))
        fraud_warnings.dismiss(warning)
        self.log_change(request, warning, f"Dismiss: {form.cleaned_data['reason']}")
        return redirect("admin:wallet_fraudwarning_change", row_id)
