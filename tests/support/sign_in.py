"""Signing in as people do, by the site's own forms and routes."""

import re
import time

from allauth.account.authentication import AUTHENTICATION_METHODS_SESSION_KEY
from allauth.account.models import EmailAddress
from django.contrib.sessions.backends.db import SessionStore
from django.test import Client

from tests.support.cast import PASSWORD


def headless(route, token=None, method="POST", **body):
    client = Client(enforce_csrf_checks=True, headers={"X-Session-Token": token} if token else {})
    return getattr(client, method.lower())(f"/_allauth/app/v1/{route}", body, "application/json")


def just_signed_in(player):
    """A browser in which the password was typed a moment ago."""
    browser = Client()
    browser.post("/accounts/login/", {"login": player.name, "password": PASSWORD})
    return browser


def fresh_token(player):
    return just_signed_in(player).session.session_key


def an_hour_passes(session_key):
    session = SessionStore(session_key)
    records = session[AUTHENTICATION_METHODS_SESSION_KEY]
    session[AUTHENTICATION_METHODS_SESSION_KEY] = [
        record | {"at": time.time() - 3600} for record in records
    ]
    session.save()


def confirm_address(player, email=None):
    return EmailAddress.objects.create(
        user=player, email=email or player.email, verified=True, primary=not email
    )


def link_in(message):
    return re.search(r"https?://[^/\s]+(/accounts/\S+)", message.body)[1]


def reset_password(email, outbox, password):
    headless("auth/password/request", email=email)
    key = link_in(outbox[-1]).split("/")[-2]
    headless("auth/password/reset", key=key, password=password)
