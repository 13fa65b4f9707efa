"""Cloudflare Turnstile, which guards the making of accounts. It is off until its keys are set."""

import json
import logging
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import urlopen

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.translation import gettext as _

from common.web.outward import OutsideService, ServiceUnavailable

logger = logging.getLogger(__name__)

ORIGIN = "https://challenges.cloudflare.com"
FIELD = "cf-turnstile-response"
FAILED = "turnstile_failed"
MOST_TOKEN_CHARACTERS = 2048
SERVICE = OutsideService("Turnstile", timeout_seconds=5)
_MOST_REPLY_BYTES = 16 * 1024
_VISITORS_FAULTS = {"missing-input-response", "invalid-input-response", "timeout-or-duplicate"}
# Cloudflare's published test secrets answer with a made-up host and action.
_TEST_SECRET = "1x" + "0" * 31 + "AA"


def is_on() -> bool:
    return bool(settings.TURNSTILE_SITE_KEY and settings.TURNSTILE_SECRET_KEY)


def check_visitor(request: HttpRequest, action: str) -> None:
    check_token(request, request.POST.get(FIELD), action)


def check_token(request: HttpRequest, token: object, action: str) -> None:
    """Raises a ValidationError unless the token passes. No answer is a refusal too."""
    if not is_on():
        return
    message = _("The check that you are a person didn't pass. Please try again.")
    failed = ValidationError(message, code=FAILED)
    if not (isinstance(token, str) and token.isascii() and 0 < len(token) <= MOST_TOKEN_CHARACTERS):
        raise failed
    try:
        with SERVICE.call():
            verdict = _ask(token, request.META.get("REMOTE_ADDR", ""))
    except (OSError, HTTPException, ValueError, ServiceUnavailable) as error:
        logger.warning("Could not ask Turnstile: %s", error)
        message = _("We couldn't check that you are a person. Try again.")
        raise ValidationError(message, code=FAILED) from None
    if verdict.get("success") is not True:
        if ours := [str(code) for code in _codes(verdict) if str(code) not in _VISITORS_FAULTS]:
            logger.warning("Turnstile refused to check a token: %s", ", ".join(ours))
        raise failed
    expected = {"hostname": split_domain_port(request.get_host())[0], "action": action}
    is_for_another_form = any(verdict.get(key, value) != value for key, value in expected.items())
    if is_for_another_form and settings.TURNSTILE_SECRET_KEY != _TEST_SECRET:
        raise failed


def _codes(verdict: dict[str, Any]) -> list[Any]:
    codes = verdict.get("error-codes")
    return codes if isinstance(codes, list) else []


def _ask(token: str, remote_address: str) -> dict[str, Any]:
    form = {"secret": settings.TURNSTILE_SECRET_KEY, "response": token, "remoteip": remote_address}
    try:
        reply = urlopen(
            settings.TURNSTILE_VERIFY_URL, urlencode(form).encode(), SERVICE.timeout_seconds
        )
    except HTTPError as error:
        reply = error  # Its body says why.
    with reply:
        verdict = json.loads(reply.read(_MOST_REPLY_BYTES))
    if not isinstance(verdict, dict):
        raise ValueError("The reply is not a JSON object.")
    return verdict
