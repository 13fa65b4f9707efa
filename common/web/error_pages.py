"""Errors raised outside the API's views: JSON under the API's prefix, and a page elsewhere."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from common.api import PREFIXES_FOR_PROGRAMS
from common.api.refusals import refusal_response
from common.errors import Refusal, malformed, not_found


def refuse(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if request.path.startswith(PREFIXES_FOR_PROGRAMS):
        return refusal_response(refusal)
    # The header asks who the visitor is, which a failing or half-read request can't say.
    can_ask = refusal.status < 500 and hasattr(request, "user")
    page = render_to_string("error.html", {"refusal": refusal}, request if can_ask else None)
    return HttpResponse(page, status=refusal.status, headers=refusal.headers())


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, malformed(_("The server could not make sense of that request.")))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, Refusal(403, "forbidden", _("You don't have access to this page.")))


def missing(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, not_found(_("There is nothing at this address.")))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("That form has expired. Go back, reload the page and try again.")
    return refuse(request, Refusal(403, "csrf_failed", message))


def server_error(request: HttpRequest) -> HttpResponse:
    message = _("Something went wrong on our side. Please try again.")
    return refuse(request, Refusal(500, "server_error", message))
