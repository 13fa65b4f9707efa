from functools import partial

from django.conf import settings
from django.utils.translation import gettext as _

from wallet.ledger.wallets import lock_holder, wallets_known_as
from wallet.models import AdSlot
from wallet.providers.admob.callbacks import Callback, callback_in
from wallet.providers.admob.keys import NAME
from wallet.providers.admob.simulating import is_simulated
from wallet.rewards.ads import NoReward, reward_slot
from wallet.store.incoming.messages import Act, Outcome, Unusable, granted_to, nothing_to_do

CONSOLE_AD_UNIT = "1234567890"
CONSOLE_TRANSACTION = "123456789"


def plan(body: bytes) -> Act:
    callback = callback_in(body)
    unit, reward_id = callback.ad_unit, callback.transaction_id
    if (unit, reward_id) == (CONSOLE_AD_UNIT, CONSOLE_TRANSACTION):
        return nothing_to_do(_("A test from AdMob's console."))
    if is_simulated(callback):
        return partial(_reward, callback, is_test=True)
    if settings.AD_REWARDS_VIA != NAME:
        return nothing_to_do(_("Ads are paid through RevenueCat on this site."))
    # One key signs for every publisher, so the signature alone doesn't make the ad ours.
    if unit not in settings.ADMOB_AD_UNITS:
        raise Unusable(_("Ad unit %(unit)s is not in ADMOB_AD_UNITS.") % {"unit": unit})
    return partial(_reward, callback)


def _reward(callback: Callback, *, is_test: bool = False) -> Outcome:
    slot = AdSlot.objects.filter(token=callback.custom_data).first()
    if slot is None:
        raise Unusable(_("Its custom_data is not the token of an ad slot."))
    wallet = lock_holder(slot.wallet_id)
    if callback.user_id and wallets_known_as([callback.user_id]) != [wallet]:
        raise Unusable(_("Its user_id is not the player who reserved the slot."), wallet)
    key = f"admob:{callback.transaction_id}"
    try:
        paid = reward_slot(wallet, slot, callback.timestamp, key=key, is_test=is_test)
    except NoReward as why:
        return Outcome(str(why), wallet)
    return granted_to(paid, wallet)
