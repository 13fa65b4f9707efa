"""REDIS_URL as Celery needs it. Its library reads addresses otherwise than redis-py does."""

import ssl
from typing import Any
from urllib.parse import quote, urlencode

from django.core.exceptions import ImproperlyConfigured
from redis.connection import parse_url


def broker_url(redis_url: str) -> str:
    parts = _parts_of(redis_url)
    user, password = (quote(parts.get(name, ""), safe="") for name in ("username", "password"))
    credentials, database = f"{user}:{password}@", parts.get("db", 0)
    if "path" in parts:
        query = urlencode({"virtual_host": database})
        return f"redis+socket://{credentials}{quote(parts['path'])}?{query}"
    host = parts.get("host", "localhost")
    host = f"[{host}]" if ":" in host else host
    return f"redis://{credentials}{host}:{parts.get('port', 6379)}/{database}"


def broker_tls(redis_url: str) -> dict[str, Any] | None:
    """Left to itself, Celery takes any certificate."""
    if not redis_url.startswith("rediss://"):
        return None
    given = {name: value for name, value in _parts_of(redis_url).items() if name.startswith("ssl_")}
    return {"ssl_cert_reqs": ssl.CERT_REQUIRED, **given}


def _parts_of(redis_url: str) -> dict[str, Any]:
    try:
        return dict(parse_url(redis_url))  # type: ignore[no-untyped-call]
    except ValueError:
        raise ImproperlyConfigured(
            "REDIS_URL must look like redis://host, rediss://host or unix:///path."
        ) from None
