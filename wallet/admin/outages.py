from typing import Any

from django.contrib.admin import ModelAdmin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.rights import staff_who_may
from common.staff.admin_tools import ReasonForm
from wallet.models import Outage, Tariff
from wallet.rewards import outages

SLOTS_SHOWN = 200


def outage_page(admin: ModelAdmin[Any], request: HttpRequest, pk: int) -> HttpResponse:
    staff_who_may(request, "wallet.adjust_wallet")
    outage, form = get_object_or_404(Outage, pk=pk), ReasonForm(request.POST or None)
    if not form.is_valid():
        slots = outages.unpaid_slots(outage)
        context = {
            **admin.admin_site.each_context(request),
            "title": _("Ads during an outage"),
            "outage": outage,
            "count": slots.count(),
            "slots": slots.select_related("wallet__player")[:SLOTS_SHOWN],
            "reward": Tariff.current().ad_reward,
            "form": form,
        }
        return TemplateResponse(request, "admin/wallet/outage.html", context)
    if "dismiss" in request.POST:
        outages.dismiss(outage)
        done = _("Dismissed, with nothing paid.")
    else:
        paid = outages.pay_for_ads(outage)
        done = ngettext("Paid for %d ad.", "Paid for %d ads.", paid) % paid
    admin.log_change(request, outage, f"{done} {form.cleaned_data['reason']}")
    admin.message_user(request, done)
    return redirect("admin:index")
