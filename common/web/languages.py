"""A language that covers part of the site is used only there, so that no page is half in it."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin

View = TypeVar("View", bound=Callable[..., Any])


def fully_translated(view: View) -> View:
    """Marks a page whose text every language in LANGUAGES has."""
    vars(view)["fully_translated"] = True
    return view


class PartialLanguages(MiddlewareMixin):
    """Goes after LocaleMiddleware, which leaves the reader's own language on the request."""

    def process_request(self, request: HttpRequest) -> None:
        if request.LANGUAGE_CODE in settings.GRIDLOCK_PARTIAL_LANGUAGES:
            translation.activate(settings.LANGUAGE_CODE)

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: object) -> None:
        if getattr(view, "fully_translated", False):
            translation.activate(request.LANGUAGE_CODE)
