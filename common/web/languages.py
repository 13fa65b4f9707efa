"""A language that covers part of the site is used only there, so that no page is half in it.

The API is such a part. Text that is stored, cached or sent to somebody else must stay out of it.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin

from common.api import API_PREFIX, SIGN_IN_API_PREFIX

View = TypeVar("View", bound=Callable[..., Any])

# One is a page, and the other is made once for everybody.
_REFERENCE = (f"{API_PREFIX}docs", f"{API_PREFIX}schema")


def reply_language() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


def language_for(path: str, accept_language: str) -> str:
    """The language of a request, unless it turns out to be for a translated page."""
    if not accept_language or not _is_for_the_api(path):
        return settings.LANGUAGE_CODE
    request = HttpRequest()
    request.META["HTTP_ACCEPT_LANGUAGE"] = accept_language
    return translation.get_language_from_request(request)


def _is_for_the_api(path: str) -> bool:
    return path.startswith((API_PREFIX, SIGN_IN_API_PREFIX)) and not path.startswith(_REFERENCE)


def fully_translated(view: View) -> View:
    """Marks a page whose text every language in LANGUAGES has."""
    vars(view)["fully_translated"] = True
    return view


class PartialLanguages(MiddlewareMixin):
    """Goes after LocaleMiddleware, which leaves the reader's own language on the request."""

    def process_request(self, request: HttpRequest) -> None:
        is_partial = request.LANGUAGE_CODE in settings.GRIDLOCK_PARTIAL_LANGUAGES
        if is_partial and not _is_for_the_api(request.path):
            translation.activate(settings.LANGUAGE_CODE)

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: object) -> None:
        if getattr(view, "fully_translated", False):
            translation.activate(request.LANGUAGE_CODE)
