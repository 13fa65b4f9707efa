"""The API reads and writes JSON, whatever the request's headers say."""

from collections.abc import Iterable, Mapping
from typing import IO, Any

import orjson
from django.utils.translation import gettext as _
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from common.api import MAX_BODY_BYTES
from common.errors import malformed, too_large
from toolkit.decoding import text_of

MAX_DEPTH = 16


def read_json_object(body: bytes) -> dict[str, Any]:
    if len(body) > MAX_BODY_BYTES:
        raise too_large(MAX_BODY_BYTES)
    try:
        value = orjson.loads(text_of(body).strip() or "{}")
    except UnicodeError:
        raise malformed(_("The body is not UTF-8 text.")) from None
    except orjson.JSONDecodeError as error:
        raise malformed(_("The body is not JSON: %(why)s.") % {"why": error}) from None
    if not isinstance(value, dict):
        raise malformed(_("The body must be a JSON object."))
    if _is_deeper(value, MAX_DEPTH):
        raise malformed(_("The body is nested over %(depth)d deep.") % {"depth": MAX_DEPTH})
    return value


def write_json(value: object) -> bytes:
    return orjson.dumps(value, default=str, option=orjson.OPT_UTC_Z | orjson.OPT_NON_STR_KEYS)


def _is_deeper(value: object, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_is_deeper(child, depth - 1) for child in children)


class JsonParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        return read_json_object(stream.read(MAX_BODY_BYTES + 1))


class JsonRenderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        return b"" if data is None else write_json(data)


class AlwaysJson(BaseContentNegotiation):
    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        return next(iter(renderers)), JsonRenderer.media_type
