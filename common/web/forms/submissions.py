"""The record of sent forms, which every web process shares.

Django masks the CSRF token afresh for each page, so the token and the values name one sending of
one form. They also make the key to its reply, which may hold an API key or a session. Neither is
stored, so the database and its backups can't give a reply away.
"""

import json
import zlib
from base64 import urlsafe_b64encode
from dataclasses import asdict, dataclass
from datetime import timedelta
from hashlib import sha256

from cryptography.fernet import Fernet
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from common.models import Submission

REPLY_KEPT = timedelta(minutes=10)
# As long as a browser keeps the CSRF cookie that a reload would need.
RESULT_REMEMBERED = timedelta(days=365)
# The admin's three Save buttons do one thing, and differ only in where they lead.
_SAVE_BUTTONS = ("_save", "_continue", "_addanother")


@dataclass(frozen=True)
class Reply:
    status: int
    headers: dict[str, str]
    cookies: list[str]
    body: str
    browser_before: dict[str, str]
    """The cookies by which the browser was known when it sent the form."""
    browser_after: dict[str, str]
    """The same, once it has had this reply."""

    def as_response(self) -> HttpResponse:
        body = self.body.encode("latin-1")
        response = HttpResponse(body, status=self.status, headers=self.headers)
        for line in self.cookies:
            response.cookies.load(line)
        return response


class SentForm:
    def __init__(self, request: HttpRequest) -> None:
        values = [pair for pair in request.POST.lists() if pair[0] not in _SAVE_BUTTONS]
        for name, uploads in request.FILES.lists():
            for upload in uploads:
                values.append((name, [sha256(upload.read()).hexdigest()]))
                upload.seek(0)
        whole = json.dumps([request.get_full_path(), values])
        self.digest = salted_hmac("form.digest", whole, algorithm="sha256").hexdigest()
        key = salted_hmac("form.key", whole, algorithm="sha256").digest()
        self._cipher = Fernet(urlsafe_b64encode(key))
        self._row = Submission.objects.filter(pk=self.digest)

    def earlier(self) -> Submission | None:
        return self._row.first()

    def claim(self) -> Submission | None:
        """Of any number of requests that try at once, one gets the row."""
        try:
            with transaction.atomic():
                return Submission.objects.create(digest=self.digest, at=timezone.now())
        except IntegrityError:
            return None

    def forget(self, row: Submission) -> None:
        # The time tells this row from one that another request has since put in its place.
        self._row.filter(at=row.at).delete()

    def keep(self, row: Submission, reply: Reply, *, is_result: bool) -> None:
        sealed = self._cipher.encrypt(zlib.compress(json.dumps(asdict(reply)).encode()))
        self._row.filter(at=row.at).update(reply=sealed, is_result=is_result, at=timezone.now())

    def reply_in(self, row: Submission) -> Reply | None:
        if not row.reply or timezone.now() - row.at > REPLY_KEPT:
            return None
        return Reply(**json.loads(zlib.decompress(self._cipher.decrypt(bytes(row.reply)))))


def clear_old_submissions() -> None:
    now = timezone.now()
    old = Submission.objects.filter(at__lt=now - REPLY_KEPT)
    old.filter(is_result=False).delete()
    old.filter(is_result=True, at__lt=now - RESULT_REMEMBERED).delete()
    old.filter(is_result=True).exclude(reply=b"").update(reply=b"")
