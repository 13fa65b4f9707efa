"""The API's OpenAPI document, and a page for reading it and trying it out."""

from functools import cache
from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from rest_framework.request import Request

from common.api.json import write_json
from common.api.routes import JSON, Section
from common.background.shared_work import one_at_a_time
from engine.shapes import About

REFERENCE = Section("Reference")
_DOCUMENT = Annotated[dict[str, Any], About("An OpenAPI document.", example={"openapi": "3.1.0"})]


@cache
def openapi_document() -> bytes:
    # Imported here, so that only a process that is asked for the document pays for it.
    from drf_spectacular.generators import SchemaGenerator

    return write_json(SchemaGenerator().get_schema(public=True))  # type: ignore[no-untyped-call]


@REFERENCE.route("GET /schema", "getSchema", ignores_caller=True, replies={JSON: _DOCUMENT})
def schema(request: Request) -> HttpResponse:
    """This description."""
    with one_at_a_time("openapi"):
        return HttpResponse(openapi_document(), content_type=JSON)


REFERENCE.describe(
    "GET /docs",
    "getDocs",
    "This description, as a page.",
    is_public=True,
    replies={"text/html": str},
)


@require_safe
def reference_page(request: HttpRequest) -> HttpResponse:
    return render(request, "portal/api_reference.html")
