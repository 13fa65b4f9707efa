"""What each of RevenueCat's events means for a wallet."""

from datetime import datetime
from functools import partial

from django.conf import settings
from django.utils.translation import gettext as _

from wallet.ledger.wallets import lock_holder, lock_holders, wallets_known_as
from wallet.models import Fact, Payment, Provider, Purchase, Wallet
from wallet.providers.messages import Act, Fields, Outcome, Unusable, nothing_to_do
from wallet.rewards.ads import NoReward, reward_oldest_slot
from wallet.store.catalogue import product_sold_as
from wallet.store.passes import hand_over, refresh_periods
from wallet.store.purchases import grant_purchase, lock_payment, note_fact, settle

PURCHASES = {"INITIAL_PURCHASE", "RENEWAL", "NON_RENEWING_PURCHASE"}
FACTS = {
    "CANCELLATION": Fact.Kind.CANCELLED,
    "UNCANCELLATION": Fact.Kind.UNCANCELLED,
    "REFUND_REVERSED": Fact.Kind.REINSTATED,
    "BILLING_ISSUE": Fact.Kind.BILLING_ISSUE,
    "SUBSCRIPTION_EXTENDED": Fact.Kind.EXTENDED,
    "EXPIRATION": Fact.Kind.EXPIRED,
}
NOTICES = {
    "EXPERIMENT_ENROLLMENT",
    "INVOICE_ISSUANCE",
    "PRICE_INCREASE_CONSENT_APPROVED",
    "PRICE_INCREASE_CONSENT_REQUIRED",
    "PRODUCT_CHANGE",
    "PURCHASE_REDEEMED",
    "SUBSCRIBER_ALIAS",
    "SUBSCRIPTION_PAUSED",
    "TEMPORARY_ENTITLEMENT_GRANT",
    "TEST",
}
MOST_AT_ONCE = 1000
LONGEST_STORE = 24


def plan(body: bytes) -> Act:
    event = Fields.parse(body)["event"]
    kind = event["type"].text
    if kind in NOTICES or kind.startswith("PAYWALL_"):
        return nothing_to_do(_("For information only."))
    if event["store"].text == "STRIPE":
        return nothing_to_do(_("Stripe tells us of its own payments."))
    if kind in PURCHASES:
        return partial(_purchase, event)
    if kind in FACTS:
        return partial(_fact, event, FACTS[kind])
    if kind == "TRANSFER":
        return partial(_transfer, event)
    if kind == "VIRTUAL_CURRENCY_TRANSACTION":
        return partial(_currency, event)
    raise Unusable(_("Gridlock does not know this type of event."))


def _purchase(event: Fields) -> Outcome:
    if event["period_type"].text == "TRIAL" or event["is_family_share"].is_true:
        return Outcome(_("Trials and family sharing grant nothing."))
    payment = lock_payment(_reference(event, "transaction_id"))
    earlier = list(payment.purchases.all())
    chain = (
        _reference(event, "original_transaction_id")
        if event["original_transaction_id"].text
        else ""
    )
    # Asking RevenueCat about a subscriber gives neither a quantity nor a chain. The webhook does.
    missing = (event["quantity"].count or 1) - sum(purchase.quantity for purchase in earlier)
    note = _("Already granted.")
    if missing > 0:
        note = _("Granted %(n)d credits.") % {
            "n": _grant(event, payment, missing, earlier, chain).lot.granted
        }
    if chain:
        payment.purchases.filter(chain="").exclude(paid_until=None).update(chain=chain)
    if end := event["expiration_at_ms"].time_from_ms:
        payment.purchases.filter(paid_until__lt=end).update(paid_until=end)
    return Outcome(note, _bring_in_step(payment))


def _grant(
    event: Fields, payment: Payment, quantity: int, earlier: list[Purchase], chain: str
) -> Purchase:
    wallet_id = earlier[0].wallet_id if earlier else _player(event).pk
    # The periods before may be in another wallet, and wallets are locked together, in order.
    others = Purchase.objects.filter(chain=chain).values_list("wallet", flat=True) if chain else []
    wallet = lock_holders([wallet_id, *others])[wallet_id]
    product = product_sold_as(event["product_id"].text)
    if product is None:
        raise Unusable(_("No product has the store id “%s”.") % event["product_id"].text, wallet)
    if quantity > MOST_AT_ONCE:
        raise Unusable(_("Its quantity is over %d.") % MOST_AT_ONCE, wallet)
    price = event["price"].number * 100 * quantity / (event["quantity"].count or 1)
    return grant_purchase(
        payment,
        wallet,
        product,
        product.credits * quantity,
        provider=Provider.REVENUECAT,
        store=event["store"].text[:LONGEST_STORE].lower(),
        quantity=quantity,
        cents=max(0, round(price)) or product.cents * quantity,
        paid_until=event["expiration_at_ms"].time_from_ms,
        bought_at=event["purchased_at_ms"].time_from_ms or _time(event),
        is_sandbox=_check_sandbox(event["environment"], wallet),
    )


def _fact(event: Fields, kind: Fact.Kind) -> Outcome:
    if not event["transaction_id"].text and kind == Fact.Kind.EXPIRED:
        return Outcome(_("For information only."))  # The end of a temporary entitlement.
    is_refund = event["cancel_reason"].text == "CUSTOMER_SUPPORT" or event["price"].number < 0
    if kind == Fact.Kind.CANCELLED and is_refund:
        kind = Fact.Kind.REVOKED
    at = _time(event)
    end = event["expiration_at_ms"].time_from_ms
    until = {
        Fact.Kind.BILLING_ISSUE: event["grace_period_expiration_at_ms"].time_from_ms,
        Fact.Kind.EXTENDED: end,
        Fact.Kind.EXPIRED: min(end or at, at),
    }.get(kind)
    payment = lock_payment(_reference(event, "transaction_id"))
    note_fact(payment, kind, at, until=until)
    wallet = _bring_in_step(payment)
    return Outcome(
        _("Applied.") if wallet else _("Noted. No credits were granted for it so far."), wallet
    )


def _bring_in_step(payment: Payment) -> Wallet | None:
    for period in payment.purchases.exclude(paid_until=None):
        refresh_periods(period)
    return settle(payment)


def _transfer(event: Fields) -> Outcome:
    sources = wallets_known_as(each.text for each in event["transferred_from"].each)
    target = _only(wallets_known_as(each.text for each in event["transferred_to"].each))
    hand_over([source for source in sources if source != target], target, _time(event))
    return Outcome(_("App-store passes moved to this player."), target)


def _currency(event: Fields) -> Outcome:
    is_reward = any(each["amount"].number > 0 for each in event["adjustments"].each)
    if event["source"].text.lower() != "ad_reward" or not is_reward:
        return Outcome(_("For information only."))
    if settings.AD_REWARDS_VIA != Provider.REVENUECAT:
        return Outcome(_("Ads are paid through AdMob on this site."))
    wallet = lock_holder(_player(event).pk)
    _check_sandbox(event["purchase_environment"], wallet)
    reward_id = event["virtual_currency_transaction_id"].text or event["id"].text
    try:
        paid = reward_oldest_slot(wallet, key=f"revenuecat:{reward_id}")
    except NoReward as why:
        return Outcome(str(why), wallet)
    return Outcome(_("Granted %(n)d credits.") % {"n": paid}, wallet)


def _reference(event: Fields, field: str) -> str:
    """Unique across players, because a store account's purchases can move between them."""
    if not event[field].text:
        raise Unusable(_("It has no transaction id."))
    store, environment = event["store"].text[:LONGEST_STORE], event["environment"].text[:16]
    return f"{store}:{environment}:{event[field].text}"


def _time(event: Fields) -> datetime:
    if at := event["event_timestamp_ms"].time_from_ms:
        return at
    raise Unusable(_("It has no time."))


def _player(event: Fields) -> Wallet:
    names = [event["app_user_id"], event["original_app_user_id"], *event["aliases"].each]
    return _only(wallets_known_as(name.text for name in names))


def _only(wallets: list[Wallet]) -> Wallet:
    if not wallets:
        raise Unusable(_("No player has any of its app user ids."))
    if len(wallets) > 1:
        names = ", ".join(sorted(map(str, wallets)))
        raise Unusable(_("Its ids belong to several players: %s.") % names)
    return wallets[0]


def _check_sandbox(environment: Fields, wallet: Wallet) -> bool:
    is_sandbox = environment.text == "SANDBOX"
    if is_sandbox and not wallet.is_tester:
        raise Unusable(_("It is from the sandbox, and %s is not a tester.") % wallet, wallet)
    return is_sandbox
