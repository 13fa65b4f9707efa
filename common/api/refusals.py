"""Turns whatever a view raises into the API's one form of error."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from rest_framework import exceptions

from common.api import MAX_BODY_BYTES
from common.api.json import write_json
from common.errors import Refusal, malformed, not_found, too_large, unauthenticated, unavailable


def refusal_response(refusal: Refusal) -> HttpResponse:
    return HttpResponse(
        write_json(refusal.as_json()),
        content_type="application/json",
        status=refusal.status,
        headers=refusal.headers(),
    )


def answer_exception(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    refusal = _as_refusal(error)
    return refusal_response(refusal) if refusal else None


def _as_refusal(error: Exception) -> Refusal | None:
    match error:
        case Refusal():
            return error
        case OperationalError() | InterfaceError():
            return unavailable(error)
        case Http404():
            return not_found(_("There is nothing at this address."))
        case RequestDataTooBig():
            return too_large(MAX_BODY_BYTES)
        case exceptions.ValidationError():
            return malformed(" ".join(_sentences(error.detail, ())))
        case exceptions.NotAuthenticated():
            return unauthenticated()
        case exceptions.APIException():
            return Refusal(error.status_code, error.default_code, str(error.detail))
    return None


def _sentences(detail: object, path: tuple[str, ...]) -> Iterator[str]:
    if isinstance(detail, dict):
        for field, inner in detail.items():
            yield from _sentences(
                inner, path if field == "non_field_errors" else (*path, str(field))
            )
    elif isinstance(detail, list):
        for inner in detail:
            yield from _sentences(inner, path)
    else:
        yield f"{'.'.join(path)}: {detail}" if path else str(detail)
