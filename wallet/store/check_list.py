"""What a host should do before taking real money. It advises, and stops no sale."""

from collections.abc import Iterator
from dataclasses import dataclass
from email.utils import parseaddr

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from wallet.models import Agreement, Purchase, Shop
from wallet.registry import providers, sellers
from wallet.store.buying.agreements import hosts_page

PAGES = ("terms", "privacy", "refunds")


@dataclass(frozen=True)
class Line:
    title: str
    is_done: bool
    detail: str
    url: str = ""


def check_list() -> list[Line]:
    shop = Shop.current()
    return [*_of_the_site(), *_of_the_seller(shop), *_of_buyers(shop)]


def _sells_only_in_apps() -> bool:
    connected = [each for each in providers().values() if each.is_on() and each.reports_purchases]
    return bool(connected) and not any(each.as_seller() for each in connected)


def _setting(title: str, is_done: bool, detail: str, field: str) -> Line:
    return Line(title, is_done, detail, f"{reverse('admin:wallet_shop_changelist')}#id_{field}")


def _of_the_site() -> Iterator[Line]:
    seller = next((each for each in sellers().values() if each.is_on()), None)
    if _sells_only_in_apps():
        yield Line(_("Payments"), True, _("Credits are sold in apps only."))
    elif seller is None:
        yield Line(_("Payments"), False, _("Connect a provider, as docs/payments.md says."))
    elif seller.is_in_test_mode():
        yield Line(_("Payments"), False, _("%s is in test mode. Go live last.") % seller.label)
    else:
        yield Line(_("Payments"), True, _("%s takes real money.") % seller.label)
    has_sold = Purchase.objects.exists()
    advice = _("Buy a pack as a tester, read its receipt, and refund it.")
    yield Line(_("A first purchase"), has_sold, _("One has arrived.") if has_sold else advice)
    sender = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    is_real = "." in sender.rpartition("@")[2].strip("0123456789.")
    detail = _("It comes from %s.") % sender if is_real else _("Set DEFAULT_FROM_EMAIL.")
    yield Line(_("Mail"), is_real, detail)
    left = [str(page) for page in map(hosts_page, PAGES) if page.edited_at is None]
    detail = _("Make these your own: %s.") % ", ".join(left) if left else _("You have saved each.")
    yield Line(_("Legal pages"), not left, detail, reverse("admin:portal_sitepage_changelist"))


def _of_the_seller(shop: Shop) -> Iterator[Line]:
    is_named = bool(shop.seller_name and shop.seller_address)
    detail = shop.seller_name if is_named else _("Give your legal name and address, for receipts.")
    yield _setting(_("Seller"), is_named, detail, "seller_name")
    is_decided = shop.tax != Shop.Tax.UNDECIDED or _sells_only_in_apps()
    detail = f"{shop.get_tax_display()}." if is_decided else _("Decide whether to collect it.")
    yield _setting(_("Tax"), is_decided, detail, "tax")
    detail = _("Buyers may pay in their own.") if shop.has_local_currencies else _("US dollars.")
    yield _setting(_("Currencies"), True, detail, "has_local_currencies")
    for title, field in [
        (_("Receipts"), "mails_receipts"),
        (_("Mail of price changes"), "mails_price_changes"),
        (_("Fraud warnings"), "queues_fraud_warnings"),
        (_("Codes"), "takes_codes"),
        (_("Agreement at sign-up"), "asks_at_sign_up"),
    ]:
        # Each is on at first, so one that is off is the host's decision.
        yield _setting(title, True, _("On.") if getattr(shop, field) else _("Off."), field)


def _of_buyers(shop: Shop) -> Iterator[Line]:
    age = shop.minimum_age
    yield _setting(_("Minimum age"), True, f"{age}." if age else _("None."), "minimum_age")
    latest = Agreement.objects.exclude(order=None).order_by("pk").last()
    if _sells_only_in_apps() or not shop.asks_at_checkout:
        is_done, detail = True, _("Not asked for on this site.")
    elif latest and latest.way == Agreement.Way.CHECKOUT:
        is_done, detail = True, _("The last buyer ticked the box.")
    else:
        advice = _("Give your provider the address %s, so that it shows a box. Then buy a pack.")
        is_done, detail = False, advice % (settings.GRIDLOCK_URL + reverse("terms"))
    yield _setting(_("Consent at checkout"), is_done, detail, "asks_at_checkout")
