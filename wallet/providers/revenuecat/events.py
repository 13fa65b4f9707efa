"""What each of RevenueCat's events means for a wallet."""

from functools import partial
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from wallet.ledger.wallets import lock_holder, lock_holders, wallets_known_as
from wallet.models import Payment, Purchase, Wallet
from wallet.providers.revenuecat.api import NAME
from wallet.providers.revenuecat.changes import FACTS, bring_in_step, note_change
from wallet.providers.revenuecat.differences import UNLISTED
from wallet.providers.revenuecat.objects import (
    CurrencyTransaction,
    Event,
    Heading,
    Sale,
    Transaction,
    Transfer,
    Webhook,
)
from wallet.providers.revenuecat.prices import price_of, record_price
from wallet.providers.revenuecat.simulating import is_simulated
from wallet.rewards.ads import NoReward, reward_slot_live_at
from wallet.store.buying.catalogue import product_sold_as
from wallet.store.incoming.messages import Act, Outcome, Unusable, granted_to, nothing_to_do
from wallet.store.passes.periods import hand_over, terms_of_period
from wallet.store.purchases import grant_purchase, lock_payment

PURCHASES = {"INITIAL_PURCHASE", "RENEWAL", "NON_RENEWING_PURCHASE"}
ANONYMOUS = "$RCAnonymousID:"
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


def plan(body: bytes) -> Act:
    heading = Webhook[Heading].parse(body).event
    kind = heading.type
    if kind in NOTICES or kind.startswith("PAYWALL_"):
        return nothing_to_do(_("For information only."))
    if heading.store == "STRIPE":
        return nothing_to_do(_("Stripe tells us of its own payments."))
    if kind in PURCHASES:
        return partial(_purchase, Webhook[Sale].parse(body).event)
    if kind == "EXPIRATION" and not heading.transaction_id:
        return nothing_to_do(_("For information only."))  # The end of a temporary entitlement.
    if kind in FACTS:
        return partial(note_change, Webhook[Transaction].parse(body).event)
    if kind == UNLISTED:
        return partial(_unlisted, Webhook[Transaction].parse(body).event)
    if kind == "TRANSFER":
        return partial(_transfer, Webhook[Transfer].parse(body).event)
    if kind == "VIRTUAL_CURRENCY_TRANSACTION":
        return partial(_currency, Webhook[CurrencyTransaction].parse(body).event)
    raise Unusable(_("Gridlock does not know this type of event."))


def _purchase(event: Sale) -> Outcome:
    if event.period_type == "TRIAL" or event.is_family_share:
        return Outcome(_("Trials and family sharing grant nothing."))
    payment = lock_payment(event.reference_of(event.transaction_id))
    earlier = list(payment.purchases.all())
    first = event.original_transaction_id
    chain = event.reference_of(first) if first else ""
    # Asking RevenueCat about a subscriber gives neither a quantity nor a chain. The webhook does.
    missing = (event.quantity or 1) - sum(purchase.quantity for purchase in earlier)
    new = _grant(event, payment, missing, earlier, chain) if missing > 0 else None
    if chain:
        payment.purchases.filter(chain="").exclude(paid_until=None).update(chain=chain)
    if end := event.expiration_at_ms:
        payment.purchases.filter(paid_until__lt=end).update(paid_until=end)
    record_price(event, payment)
    wallet = bring_in_step(payment)
    return granted_to(new.lot.granted, wallet) if new else Outcome(_("Already granted."), wallet)


def _grant(
    event: Sale, payment: Payment, quantity: int, earlier: list[Purchase], chain: str
) -> Purchase:
    wallet_id = earlier[0].wallet_id if earlier else _player(event).pk
    # The periods before may be in another wallet, and wallets are locked together, in order.
    others = Purchase.objects.filter(chain=chain).values_list("wallet", flat=True) if chain else []
    wallet = lock_holders([wallet_id, *others])[wallet_id]
    product = product_sold_as(event.product_id)
    if product is None:
        raise Unusable(_("No product has the store id “%s”.") % event.product_id, wallet)
    bought_at = event.purchased_at_ms or event.event_timestamp_ms
    name, each = terms_of_period(product, wallet, event.store.lower(), chain, bought_at)
    # The receipt is written with the grant, so the price can't wait for `record_price`.
    price: dict[str, Any] = {"cents": 0, "paid_amount": None} | price_of(event, quantity)
    return grant_purchase(
        payment,
        wallet,
        product,
        each * quantity,
        name=name,
        provider=NAME,
        store=event.store.lower(),
        quantity=quantity,
        **price,
        paid_until=event.expiration_at_ms,
        bought_at=bought_at,
        is_sandbox=is_simulated(event) or _check_sandbox(event.environment, wallet),
    )


def _unlisted(event: Transaction) -> Outcome:
    payment = lock_payment(event.reference_of(event.transaction_id))
    if purchase := payment.purchases.filter(status=Purchase.Status.PAID).first():
        note = _("RevenueCat no longer lists purchase %s. See there whether it was refunded.")
        raise Unusable(note % purchase.pk, purchase.wallet)
    return Outcome(_("Already refunded."))


def _transfer(event: Transfer) -> Outcome:
    sources, heirs = map(wallets_known_as, (event.transferred_from, event.transferred_to))
    ids = event.transferred_to
    target = None if ids and all(each.startswith(ANONYMOUS) for each in ids) else _only(heirs)
    hand_over(
        sources,
        target,
        event.event_timestamp_ms,
        store=(event.store or "").lower(),
        is_sandbox=event.environment == "SANDBOX" if event.environment else None,
    )
    if target is None:
        return Outcome(_("App-store passes moved to somebody who has not signed in."))
    return Outcome(_("App-store passes moved to this player."), target)


def _currency(event: CurrencyTransaction) -> Outcome:
    is_reward = any(each.amount > 0 for each in event.adjustments)
    if event.source.lower() != "ad_reward" or not is_reward:
        return Outcome(_("For information only."))
    if settings.AD_REWARDS_VIA != NAME:
        return Outcome(_("Ads are paid through AdMob on this site."))
    wallet = lock_holder(_player(event).pk)
    is_test = _check_sandbox(event.purchase_environment, wallet)
    reward_id = event.virtual_currency_transaction_id or event.id
    try:
        paid = reward_slot_live_at(
            wallet, event.event_timestamp_ms, key=f"revenuecat:{reward_id}", is_test=is_test
        )
    except NoReward as why:
        return Outcome(str(why), wallet)
    return granted_to(paid, wallet)


def _player(event: Event) -> Wallet:
    return _only(wallets_known_as(event.user_ids))


def _only(wallets: list[Wallet]) -> Wallet:
    if not wallets:
        raise Unusable(_("No player has any of its app user ids."))
    if len(wallets) > 1:
        names = ", ".join(sorted(map(str, wallets)))
        raise Unusable(_("Its ids belong to several players: %s.") % names)
    return wallets[0]


def _check_sandbox(environment: str | None, wallet: Wallet) -> bool:
    is_sandbox = environment == "SANDBOX"
    if is_sandbox and not wallet.is_tester:
        raise Unusable(_("It is from the sandbox, and %s is not a tester.") % wallet, wallet)
    return is_sandbox
