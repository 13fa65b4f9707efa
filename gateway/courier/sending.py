"""The request itself. Whatever a callback does, it ends in time and within a size."""

import asyncio
import errno
import time
from dataclasses import dataclass, field
from datetime import datetime

import aiohttp
from django.utils import timezone
from django.utils.translation import gettext as _
from yarl import URL

from gateway import limits
from gateway.courier.connections import NOT_ALLOWED, Sessions, seconds_asked_for
from gateway.courier.parcels import Parcel
from gateway.events import content_type_of
from gateway.models import Verdict
from toolkit.replies import MOST_REPLY_BYTES
from toolkit.signing import signed_headers

# A deadline that fires this late was missed by our own process, which may have the reply unread.
_STALL_SECONDS = 0.5
_OUT_OF_FILES = (errno.EMFILE, errno.ENFILE)


@dataclass
class Answer:
    sent_at: datetime = field(default_factory=timezone.now)
    seconds: float = 0
    status: int | None = None
    content_type: str = ""
    retry_after: int = 0
    body: bytearray = field(default_factory=bytearray)
    verdict: Verdict | None = None
    """None for a whole 2xx reply, which is yet to be read."""
    detail: str = ""

    def judge(self, verdict: Verdict, detail: str = "") -> None:
        self.verdict, self.detail = verdict, detail


async def send(sessions: Sessions, parcel: Parcel, answer: Answer) -> None:
    """Fills the answer in as it goes, so that one cut short still says how far it got."""
    began, allowed = time.monotonic(), max(0, parcel.seconds_allowed())
    try:
        async with asyncio.timeout(allowed):
            await _post(sessions, parcel, answer)
    except (aiohttp.ClientError, aiohttp.http.HttpProcessingError, ValueError) as error:
        answer.judge(*_failure(error))
    except TimeoutError:
        answer.judge(*_lateness(answer, allowed, taken=time.monotonic() - began))
    except OSError as error:
        answer.judge(*_failure(error))
    finally:
        answer.seconds = time.monotonic() - began


async def _post(sessions: Sessions, parcel: Parcel, answer: Answer) -> None:
    url = URL(parcel.agent.callback_url)
    async with sessions[url.scheme].post(
        url, data=parcel.body, headers=_headers(parcel), allow_redirects=False
    ) as response:
        answer.status = response.status
        answer.content_type = response.headers.get("Content-Type", "")
        answer.retry_after = seconds_asked_for(response)
        while len(answer.body) <= MOST_REPLY_BYTES and (
            chunk := await response.content.read(MOST_REPLY_BYTES)
        ):
            answer.body += chunk
        _judge_status(answer, response.headers.get("Location", ""))


def _headers(parcel: Parcel) -> dict[str, str]:
    agent = parcel.agent
    return {
        "Content-Type": content_type_of(parcel.body),
        "Accept-Encoding": "identity",
        "User-Agent": "Gridlock-Courier",
        **signed_headers(agent.webhook_secret, parcel.webhook_id, int(time.time()), parcel.body),
        **({"Authorization": f"Bearer {agent.callback_token}"} if agent.callback_token else {}),
    }


def _judge_status(answer: Answer, location: str) -> None:
    status = answer.status or 0
    if 300 <= status < 400:
        detail = _("Redirects are not followed. Make this the callback: %s")
        answer.judge(Verdict.REDIRECT, detail % (location.partition("?")[0] or "?"))
    elif status == 410:
        answer.judge(Verdict.GONE, _("A 410 removes the callback. Set it again to resume."))
    elif not 200 <= status < 300:
        answer.judge(Verdict.HTTP_ERROR, _("Only a 2xx counts as delivered."))
    elif len(answer.body) > MOST_REPLY_BYTES:
        detail = _("A reply ends at %d KiB. This one was longer, and was not read.")
        answer.judge(Verdict.TOO_LARGE, detail % (MOST_REPLY_BYTES // 1024))


def _lateness(answer: Answer, allowed: float, taken: float) -> tuple[Verdict, str]:
    if taken - allowed > _STALL_SECONDS:
        return Verdict.INTERRUPTED, _("The server stalled while it waited for this reply.")
    if answer.status is None:
        return Verdict.TIMEOUT, _("Nothing came back in %.1f s.") % allowed
    return Verdict.DRIPPED, _("The reply began, but had not ended after %.1f s.") % allowed


def _failure(error: Exception) -> tuple[Verdict, str]:
    match error:
        case aiohttp.ClientConnectorCertificateError():
            return Verdict.TLS_ERROR, str(error.certificate_error)
        case aiohttp.ClientSSLError():
            return Verdict.TLS_ERROR, str(error.os_error)
        case aiohttp.ClientConnectorDNSError():
            return Verdict.UNREACHABLE, _("The name %s could not be looked up.") % error.host
        case aiohttp.ClientConnectorError() if NOT_ALLOWED in str(error.os_error):
            return Verdict.BLOCKED, _("%s leads to an address that is not public.") % error.host
        case aiohttp.ClientConnectorError() if error.errno in _OUT_OF_FILES:
            return Verdict.INTERRUPTED, _("The server had no connection to spare.")
        case aiohttp.ClientConnectorError():
            detail = _("Nothing accepted a connection at %(host)s, port %(port)s.")
            return Verdict.UNREACHABLE, detail % {"host": error.host, "port": error.port}
        case aiohttp.ConnectionTimeoutError():
            return Verdict.UNREACHABLE, _("Connecting took over %d s.") % limits.CONNECT_SECONDS
        case aiohttp.InvalidURL():
            return Verdict.UNREACHABLE, _("The callback is not an address that can be called.")
        case aiohttp.ClientResponseError() | aiohttp.http.HttpProcessingError():
            return Verdict.BROKEN, _("The reply was not HTTP: %s") % error.message
    return Verdict.BROKEN, _("The connection closed before the reply was whole.")
