from functools import partial

from django.conf import settings
from django.utils.translation import gettext as _

from wallet.ledger.wallets import lock_holder, wallets_known_as
from wallet.models import AdSlot, Provider
from wallet.providers.admob.callbacks import fields_of
from wallet.providers.messages import Act, Fields, Outcome, Unusable, nothing_to_do
from wallet.rewards.ads import NoReward, reward_slot

CONSOLE_AD_UNIT = "1234567890"
CONSOLE_TRANSACTION = "123456789"


def plan(body: bytes) -> Act:
    callback = fields_of(body)
    unit, reward_id = callback["ad_unit"].text, callback["transaction_id"].text
    if (unit, reward_id) == (CONSOLE_AD_UNIT, CONSOLE_TRANSACTION):
        return nothing_to_do(_("A test from AdMob's console."))
    if settings.AD_REWARDS_VIA != Provider.ADMOB:
        return nothing_to_do(_("Ads are paid through RevenueCat on this site."))
    if not reward_id:
        raise Unusable(_("It has no transaction id, or it repeats a field."))
    # One key signs for every publisher, so the signature alone doesn't make the ad ours.
    if unit not in settings.ADMOB_AD_UNITS:
        raise Unusable(_("Ad unit %(unit)s is not in ADMOB_AD_UNITS.") % {"unit": unit})
    return partial(_reward, callback)


def _reward(callback: Fields) -> Outcome:
    slot = AdSlot.objects.filter(token=callback["custom_data"].text).first()
    if slot is None:
        raise Unusable(_("Its custom_data is not the token of an ad slot."))
    wallet = lock_holder(slot.wallet_id)
    user_id = callback["user_id"]
    if user_id.value and wallets_known_as([user_id.text]) != [wallet]:
        raise Unusable(_("Its user_id is not the player who reserved the slot."), wallet)
    stamp = callback["timestamp"].text
    signed_at = Fields(int(stamp) if stamp.isdecimal() else None).time_from_ms
    try:
        paid = reward_slot(wallet, slot, signed_at, key=f"admob:{callback['transaction_id'].text}")
    except NoReward as why:
        return Outcome(str(why), wallet)
    return Outcome(_("Granted %(n)d credits.") % {"n": paid}, wallet)
