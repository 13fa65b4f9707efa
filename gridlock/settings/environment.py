"""What the other settings share: the environment, the mode and the data folder."""

import os
import secrets
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from gridlock import mode

env = environ.Env()


def listed(name: str) -> list[str]:
    return [each.strip() for each in env.str(name, "").split(",") if each.strip()]


if env.str("DATABASE_URL", ""):
    mode.check_is_named("DATABASE_URL")
MODE: str = env.str("GRIDLOCK_MODE", "") or "local"
if MODE not in ("local", "production"):
    raise ImproperlyConfigured(f"GRIDLOCK_MODE is 'local' or 'production', not {MODE!r}.")
IS_LOCAL = MODE == "local"

if not IS_LOCAL:
    _needed = ("SECRET_KEY", "ALLOWED_HOSTS", "DATABASE_URL", "REDIS_URL")
    if _missing := [name for name in _needed if not env.str(name, "")]:
        raise ImproperlyConfigured(f"Production mode needs {', '.join(_missing)}.")
    if len(env.str("SECRET_KEY")) < 50 or len(set(env.str("SECRET_KEY"))) < 10:
        raise ImproperlyConfigured("SECRET_KEY needs 50 random characters: openssl rand -hex 32")
    if not listed("ALLOWED_HOSTS") or "*" in listed("ALLOWED_HOSTS"):
        raise ImproperlyConfigured("ALLOWED_HOSTS must name the site's hosts, and not be '*'.")

DATA_DIR = Path(env.str("GRIDLOCK_DATA_DIR", "") or user_data_path("gridlock", appauthor=False))
DATA_DIR = DATA_DIR.expanduser().resolve()

RATE_LIMITS_ON: bool = env.str("GRIDLOCK_RATE_LIMITS", "on").lower() != "off"


def whole_number(name: str, default: int, *, least: int) -> int:
    text = env.str(name, "").strip() or str(default)
    if not text.isdecimal() or int(text) < least:
        raise ImproperlyConfigured(f"{name} is a whole number from {least} up, not {text!r}.")
    return int(text)


def local_secret_key() -> str:
    path = DATA_DIR / "secret_key"
    try:
        if not path.exists():
            _make_secret_key(path)
        return path.read_text(encoding="utf-8-sig").strip()
    except (OSError, UnicodeError) as error:
        raise ImproperlyConfigured(
            f"Can't use the data folder {DATA_DIR} (GRIDLOCK_DATA_DIR): {error}"
        ) from None


def _make_secret_key(path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent)
    with os.fdopen(handle, "w") as file:
        file.write(secrets.token_urlsafe(50))
    # A link appears whole or not at all, so two first commands end up with one key.
    with suppress(FileExistsError):
        os.link(draft, path)
        print(f"Made a secret key in {path.parent}", file=sys.stderr)
    Path(draft).unlink()
