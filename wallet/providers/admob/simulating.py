"""The callback that AdMob would send, as it is once its signature has been checked."""

from urllib.parse import urlencode
from uuid import uuid4

from django.conf import settings

from wallet.providers.admob.callbacks import Callback
from wallet.rewards.ads import slot_for_a_test
from wallet.store.incoming.messages import Envelope
from wallet.store.provider import Simulation

# Google's own units are numbers, so it never signs this one.
AD_UNIT = "simulated"


def is_simulated(callback: Callback) -> bool:
    return bool(settings.GRIDLOCK_IS_LOCAL) and callback.ad_unit == AD_UNIT


def callback_for(wanted: Simulation) -> Envelope:
    reward_id = f"simulated-{uuid4().hex}"
    fields = {
        "ad_unit": AD_UNIT,
        "custom_data": slot_for_a_test(wanted.wallet.player).token,
        "timestamp": int(wanted.at.timestamp() * 1000),
        "transaction_id": reward_id,
        "user_id": wanted.wallet.app_user_id,
    }
    return Envelope(urlencode(fields).encode(), reward_id, "reward (simulated)")
