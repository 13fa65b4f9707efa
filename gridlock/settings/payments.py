"""Stripe, RevenueCat and AdMob. A provider with no settings is off."""

from django.core.exceptions import ImproperlyConfigured

from gridlock.settings.environment import env, listed


def _text(name: str, default: str = "") -> str:
    return str(env.str(name, "")).strip() or default


# New orders go to the first seller that is connected.
PAYMENT_PROVIDERS = [
    "wallet.providers.stripe.provider.Stripe",
    "wallet.providers.revenuecat.provider.RevenueCat",
    "wallet.providers.admob.provider.AdMob",
]

# The store reads the terms through this.
GRIDLOCK_SITE_PAGES = "portal.pages.site_pages.current_page"

STRIPE_SECRET_KEY = _text("STRIPE_SECRET_KEY")
STRIPE_WEBHOOK_SECRET = _text("STRIPE_WEBHOOK_SECRET")
STRIPE_API_BASE = _text("STRIPE_API_BASE", "https://api.stripe.com").rstrip("/")

REVENUECAT_WEBHOOK_AUTH = _text("REVENUECAT_WEBHOOK_AUTH")
REVENUECAT_WEBHOOK_SECRET = _text("REVENUECAT_WEBHOOK_SECRET")
REVENUECAT_API_KEY = _text("REVENUECAT_API_KEY")
REVENUECAT_V2_API_KEY = _text("REVENUECAT_V2_API_KEY")
REVENUECAT_PROJECT_ID = _text("REVENUECAT_PROJECT_ID")
if REVENUECAT_V2_API_KEY and not (REVENUECAT_PROJECT_ID and REVENUECAT_API_KEY):
    raise ImproperlyConfigured(
        "REVENUECAT_V2_API_KEY needs REVENUECAT_PROJECT_ID and REVENUECAT_API_KEY too."
    )
REVENUECAT_API_BASE = _text("REVENUECAT_API_BASE", "https://api.revenuecat.com").rstrip("/")

# A callback has only the number, but the console shows a unit as ca-app-pub-…/number.
ADMOB_AD_UNITS = [unit.rpartition("/")[2] for unit in listed("ADMOB_AD_UNITS")]
if not all(unit.isdecimal() for unit in ADMOB_AD_UNITS):
    raise ImproperlyConfigured("ADMOB_AD_UNITS is numbers, with commas between.")
ADMOB_KEYS_URL = _text("ADMOB_KEYS_URL", "https://www.gstatic.com/admob/reward/verifier-keys.json")

AD_REWARDS_VIA = _text("AD_REWARDS_VIA", "admob").lower()
if AD_REWARDS_VIA not in ("admob", "revenuecat"):
    raise ImproperlyConfigured(
        f"AD_REWARDS_VIA is 'admob' or 'revenuecat', not {AD_REWARDS_VIA!r}."
    )
