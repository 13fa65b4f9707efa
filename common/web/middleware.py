import gzip
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

from csp.constants import SELF
from csp.middleware import CSPMiddleware, PolicyParts
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from redis import RedisError
from whitenoise.middleware import WhiteNoiseFileResponse

from common.api import API_PREFIX
from common.background.shared_work import one_at_a_time
from common.errors import DATABASE_IS_AWAY, Refusal, malformed, unavailable
from common.web.error_pages import refuse

Handler = Callable[[HttpRequest], HttpResponse]

_WIDGET = "gridlock.widget_origin"


def allow_widget(request: HttpRequest, origin: str) -> None:
    """Lets this one page load another host's script and frame."""
    request.META[_WIDGET] = origin


class ContentSecurityPolicy(CSPMiddleware):
    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        if origin := request.META.get(_WIDGET):
            parts.update = {"script-src": [SELF, origin], "frame-src": [origin]}
        return parts


class Compression(GZipMiddleware):
    """A static file is compressed once, and not for each download."""

    def process_request(self, request: HttpRequest) -> None:
        # Compressing marks a tag as weak, and WhiteNoise would then never answer 304.
        if tag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = tag.removeprefix("W/")

    def process_response(self, request: HttpRequest, response: Any) -> HttpResponseBase:
        # Even nothing takes some bytes once compressed, and a 304 may have no body.
        if response.status_code == 304:
            return cast("HttpResponseBase", response)
        is_static = isinstance(response, WhiteNoiseFileResponse) and response.status_code == 200
        file = response.file_to_stream if is_static else None
        reply = super().process_response(request, response)
        # Django lets go of the file if it has chosen to compress it.
        if file and not response.file_to_stream:
            with one_at_a_time(file.name):
                path = Path(file.name)
                response.streaming_content = [_compressed(path, path.stat().st_mtime_ns)]
        return reply


@lru_cache(maxsize=1024)
def _compressed(path: Path, _changed_at: int) -> bytes:
    return gzip.compress(path.read_bytes(), compresslevel=6)


def clean_address(get_response: Handler) -> Handler:
    """API routes take a trailing slash or none. No address holds a NUL: PostgreSQL has none."""

    def middleware(request: HttpRequest) -> HttpResponse:
        query = request.META.get("QUERY_STRING", "")
        if "\0" in request.path_info + query or "%00" in query:
            return refuse(request, malformed(_("An address can't hold a NUL character.")))
        if request.path_info.startswith(API_PREFIX):
            request.path_info = request.path_info.removesuffix("/")
            # The body is JSON whatever it is labelled; nothing may consume it as a form.
            request.content_type = request.META["CONTENT_TYPE"] = "application/json"
        return get_response(request)

    return middleware


class RefusalPages(MiddlewareMixin):
    """A refusal that a page's view lets through is shown as an error page."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        # Signing in counts its tries in Redis, and must not go on uncounted.
        if isinstance(error, (*DATABASE_IS_AWAY, RedisError)):
            return refuse(request, unavailable(error))
        return refuse(request, error) if isinstance(error, Refusal) else None
