"""The host's own push service, which takes an app's notifications on to Apple or Google."""

from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from gridlock.settings.environment import env

GRIDLOCK_APP_PUSH_URL: str = env.str("GRIDLOCK_APP_PUSH_URL", "")
GRIDLOCK_APP_PUSH_SECRET: str = env.str("GRIDLOCK_APP_PUSH_SECRET", "")


def _check_app_pushes() -> None:
    from toolkit.signing import key_of  # Most sites never need its libraries this early.

    try:
        key_of(GRIDLOCK_APP_PUSH_SECRET)
        address = urlsplit(GRIDLOCK_APP_PUSH_URL)
        is_whole = address.scheme in ("http", "https") and address.hostname and address.port != 0
    except ValueError:
        is_whole = False
    if not is_whole:
        raise ImproperlyConfigured(
            "An app's pushes need both GRIDLOCK_APP_PUSH_URL, such as https://push.example.com/, "
            "and GRIDLOCK_APP_PUSH_SECRET, from: echo whsec_$(openssl rand -base64 32)"
        )


if GRIDLOCK_APP_PUSH_URL or GRIDLOCK_APP_PUSH_SECRET:
    _check_app_pushes()
