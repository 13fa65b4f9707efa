"""A form that is sent twice is acted on once, and both requests get the first one's reply.

This covers every form that has a CSRF token, so no view needs a guard of its own.
"""

import re
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from common.api import PREFIXES_FOR_PROGRAMS
from common.errors import DATABASE_IS_AWAY, Refusal, unavailable
from common.models import Submission
from common.web.error_pages import refuse
from common.web.forms.submissions import Reply, SentForm
from common.web.lanes import aside
from common.web.middleware import ContentSecurityPolicy, Handler

RECEIPT_COOKIE = "lastform"
"""Changes with each reply to a form, and so tells whether that reply reached the browser."""
WAIT_SECONDS = 3.0
LOOK_EVERY_SECONDS = 0.05
MOST_WAITING = 4
# A click can still land on the old page while the page that the reply led to is loading.
NEXT_PAGE_LOADS_IN = timedelta(seconds=5)
# By now, the process that had the first request has died.
ABANDONED_AFTER = timedelta(minutes=2)

_REFUSAL = "gridlock.form_refusal"
_WRITE = re.compile(r'\s*(?:INSERT|UPDATE|DELETE)\b[^"]*"(?!django_session")')
_waiting = threading.BoundedSemaphore(MOST_WAITING)


def act_once(get_response: Handler) -> Handler:
    """Stands outside the session and CSRF middleware, whose cookies are part of the reply."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not _is_from_a_page(request):
            return get_response(request)
        form = SentForm(request)
        try:
            found = _claim_or_repeat(request, form)
        except DATABASE_IS_AWAY as error:
            return _refusal_page(request, unavailable(error))
        except Refusal as refusal:
            if refusal.status >= 500:
                return _refusal_page(request, refusal)
            # Its page has the site's header, so it waits until the visitor is known.
            request.META[_REFUSAL] = refusal
            return get_response(request)
        if isinstance(found, Reply):
            return found.as_response()
        return _act(get_response, request, form, found)

    def refuse_instead(request: HttpRequest, *_view: Any) -> HttpResponse | None:
        refusal = request.META.get(_REFUSAL)
        return refuse(request, refusal) if refusal else None

    middleware.process_view = refuse_instead  # type: ignore[attr-defined]
    return middleware


def _is_from_a_page(request: HttpRequest) -> bool:
    return (
        request.method == "POST"
        and not request.path_info.startswith(PREFIXES_FOR_PROGRAMS)
        and len(request.POST.get("csrfmiddlewaretoken", "")) == CSRF_TOKEN_LENGTH
    )


def _claim_or_repeat(request: HttpRequest, form: SentForm) -> Submission | Reply:
    while not (claimed := form.claim()):
        if not (row := _once_answered(form)):
            continue
        reply = form.reply_in(row)
        if reply and _is_repeat(_browser_of(request), row, reply):
            return reply
        if row.is_result:
            message = _(
                "That form was sent already, and nothing has been done a second time. "
                "Its result is no longer shown."
            )
            refusal = Refusal(409, "already_sent", message)
            refusal.way_back = (_("Go on"), request.path)
            raise refusal
        form.forget(row)
    return claimed


def _once_answered(form: SentForm) -> Submission | None:
    """Waits briefly, and on few threads, so that second clicks can't hold up other pages."""

    def is_being_answered(row: Submission | None) -> bool:
        return bool(row and row.reply is None and timezone.now() - row.at < ABANDONED_AFTER)

    row = form.earlier()
    if is_being_answered(row) and _waiting.acquire(blocking=False):
        try:
            give_up_at = time.monotonic() + WAIT_SECONDS
            while is_being_answered(row) and time.monotonic() < give_up_at:
                with aside():
                    time.sleep(LOOK_EVERY_SECONDS)
                row = form.earlier()
        finally:
            _waiting.release()
    if is_being_answered(row):
        message = _(
            "We have your form, and are still working on it. Reload this page in a moment to "
            "see how it went. It will not be done twice."
        )
        raise Refusal(503, "still_working", message, retry_after=2)
    return row


def _is_repeat(browser: dict[str, str], row: Submission, reply: Reply) -> bool:
    """Whoever has seen a reply, gone back and sent the same again, means it."""
    if row.is_result:
        # A reload, even after other forms in other tabs, but only within the same sign-in.
        session = reply.browser_after[settings.SESSION_COOKIE_NAME]
        return any(
            browser | {RECEIPT_COOKIE: known[RECEIPT_COOKIE]} == known
            for known in (reply.browser_before, reply.browser_after)
        ) and (not session or SessionStore().exists(session))
    if browser == reply.browser_before:
        return True
    is_leaving = "Location" in reply.headers and timezone.now() - row.at < NEXT_PAGE_LOADS_IN
    return is_leaving and browser == reply.browser_after


def _act(
    get_response: Handler, request: HttpRequest, form: SentForm, row: Submission
) -> HttpResponse:
    has_written = False

    def note_writes(execute: Callable[..., Any], sql: str, *more: Any) -> Any:
        nonlocal has_written
        has_written = has_written or bool(_WRITE.match(sql))
        return execute(sql, *more)

    with connection.execute_wrapper(note_writes):
        response = get_response(request)
    # The act is done, so its reply goes out even if it can't be kept.
    with suppress(*DATABASE_IS_AWAY):
        if response.status_code >= 400 or response.streaming:
            form.forget(row)
        else:
            reply = _receipted(request, response, row)
            # A page that follows no write is the form again, with its errors, or a question.
            form.keep(row, reply, is_result=has_written and response.status_code < 300)
    return response


def _receipted(request: HttpRequest, response: HttpResponse, row: Submission) -> Reply:
    response.set_cookie(
        RECEIPT_COOKIE,
        f"{row.at.timestamp():.6f}",
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    before = _browser_of(request)
    cookies = response.cookies
    return Reply(
        status=response.status_code,
        headers=dict(response.headers),
        cookies=[cookie.OutputString() for cookie in cookies.values()],
        body=response.content.decode("latin-1"),
        browser_before=before,
        browser_after=before | {name: cookies[name].value for name in before if name in cookies},
    )


def _browser_of(request: HttpRequest) -> dict[str, str]:
    names = (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME, RECEIPT_COOKIE)
    return {name: request.COOKIES.get(name, "") for name in names}


def _refusal_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    response = refuse(request, refusal)
    ContentSecurityPolicy(lambda _request: response).process_response(request, response)
    add_never_cache_headers(response)
    return response
