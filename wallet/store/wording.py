"""How an order or a pass stands, in words that are true at this moment."""

from django.contrib import messages
from django.template.defaultfilters import date
from django.utils.html import format_html
from django.utils.translation import gettext as _

from common.templatetags.local_times import local_day
from wallet.models import Entry, Order, Purchase, Subscription, Transfer


def news_of(order: Order) -> tuple[int, str]:
    """A message's level and its text, for the buyer."""
    # An order's first purchase has the order's id.
    if purchase := Purchase.objects.filter(pk=order.pk).first():
        return _news_of_purchase(purchase)
    if order.status == Order.Status.FAILED:
        return messages.ERROR, _("That payment did not go through.")
    if order.status == Order.Status.EXPIRED:
        return messages.INFO, _("That checkout has expired, and nothing was charged.")
    if order.status == Order.Status.PENDING:
        news = _("Your credits will arrive as soon as %(name)s confirms the payment.")
    else:
        news = _(
            "We have no payment for that order. If you paid and no credits come, please contact us."
        )
    return messages.INFO, news % {"name": order.get_provider_display()}


def _news_of_purchase(purchase: Purchase) -> tuple[int, str]:
    lot = purchase.lot
    if purchase.status != Purchase.Status.PAID:
        return messages.INFO, _("That purchase has since been %s.") % purchase.get_status_display()
    news = _("Thank you. Your %d credits have arrived.") % lot.granted
    payments = Entry.objects.filter(lot=lot, transfer__kind=Transfer.Kind.DEBT_PAYMENT)
    if settled := -sum(entry.amount for entry in payments):
        news += " " + _("Of those, %d went to pay your debt.") % settled
    return messages.SUCCESS, news


def standing_on_a_page(held: Subscription) -> str:
    """With its day on the reader's own calendar."""
    return format_html(standing(held, day="{day}"), day=local_day(held.ends_at))


def standing(held: Subscription, day: str = "") -> str:
    statuses, day = Subscription.Status, day or date(held.ends_at, "j M Y")
    if held.status == statuses.ENDED:
        return _("It has ended.")
    if held.is_stopping:
        news = _("We are asking %s to cancel it. Until they confirm, it may still renew.")
        return news % held.get_provider_display()
    if not held.renews:
        return _("It ends on %s, and will not renew.") % day
    return {
        statuses.PAST_DUE.value: _("Its last payment failed, and may be tried again."),
        statuses.PENDING.value: _("Its first payment is on its way."),
        statuses.PAUSED.value: _("It is paused."),
    }.get(held.status, _("It renews on %s.") % day)
