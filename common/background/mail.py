"""Mail is a row that a worker sends and retries, so it commits with the act that it tells of.

A letter may hold a link that opens an account. It is encrypted, and goes once it is sent or stale.
"""

import json
import logging
import threading
from base64 import urlsafe_b64encode
from collections.abc import Sequence
from datetime import datetime, timedelta
from email.utils import format_datetime
from smtplib import SMTPRecipientsRefused

from cryptography.fernet import Fernet
from django.conf import settings
from django.core.mail import EmailMessage, EmailMultiAlternatives, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone
from django.utils.crypto import salted_hmac

from common.background.due import lease, nudge
from common.models import Letter

logger = logging.getLogger(__name__)

LIFETIME = timedelta(days=30)
"""A message may have a shorter `lifetime` of its own."""
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 10, 600
_PARTS = ("subject", "body", "from_email", "to", "cc", "bcc", "reply_to", "attachments")

_sending = threading.Lock()


class Outbox(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        letters = Letter.objects.bulk_create(_letter(m) for m in email_messages if m.recipients())
        nudge("common.tasks.send_mail")
        return len(letters)


def send_due_letters() -> None:
    # A silent mail server gets one thread of a worker.
    if not _sending.acquire(blocking=False):
        return
    try:
        while letter := _next_letter():
            with lease(Letter.objects.filter(pk=letter.pk, tries=letter.tries), "due_at") as ours:
                if ours:
                    _try_to_send(letter)
    finally:
        _sending.release()


def _next_letter() -> Letter | None:
    """New letters go first, so that none waits behind those that keep failing."""
    now = timezone.now()
    Letter.objects.filter(expires_at__lte=now).delete()
    return Letter.objects.filter(due_at__lte=now).order_by("tries", "pk").first()


def mail_server() -> BaseEmailBackend:
    """The real one, behind the outbox."""
    server: BaseEmailBackend = get_connection(settings.GRIDLOCK_MAIL_SENDER)
    return server


def is_worth_retrying(error: Exception) -> bool:
    """Logs a failure to send. Only an address that is refused for good is given up."""
    refusals = error.recipients.values() if isinstance(error, SMTPRecipientsRefused) else []
    # The server's own words may quote the address or the letter.
    reason = getattr(error, "smtp_code", None) or [code for code, _words in refusals] or error
    logger.error("Could not send mail (EMAIL_URL): %s %s", type(error).__name__, reason)
    return not refusals or any(code < 500 for code, _words in refusals)


def time_of_next_try(earlier_tries: int) -> datetime:
    wait = min(FIRST_RETRY_SECONDS * 2**earlier_tries, LONGEST_RETRY_SECONDS)
    return timezone.now() + timedelta(seconds=wait)


def _try_to_send(letter: Letter) -> None:
    try:
        parts = json.loads(_cipher().decrypt(letter.sealed))
        EmailMultiAlternatives(**parts, connection=mail_server()).send()
    except Exception as error:
        if is_worth_retrying(error):
            again = time_of_next_try(letter.tries)
            Letter.objects.filter(pk=letter.pk).update(tries=letter.tries + 1, due_at=again)
            return
    letter.delete()


def _letter(message: EmailMessage) -> Letter:
    message.message()  # A bad header is the sender's error, and is raised here.
    parts = {name: getattr(message, name) for name in _PARTS}
    # A mail program shows the date in its reader's zone. A retry must not change it.
    parts |= {"headers": {"Date": format_datetime(timezone.now()), **message.extra_headers}}
    parts |= {"alternatives": getattr(message, "alternatives", [])}
    return Letter(
        to=message.recipients()[0].lower(),
        sealed=_cipher().encrypt(json.dumps(parts, default=str).encode()).decode(),
        expires_at=timezone.now() + getattr(message, "lifetime", LIFETIME),
    )


def _cipher() -> Fernet:
    return Fernet(urlsafe_b64encode(salted_hmac("mail.key", "", algorithm="sha256").digest()))
