"""The API's OpenAPI document, and a page for reading it and trying it out."""

from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.views import APIView

from common.api.json import write_json


@cache
def openapi_document() -> bytes:
    # Imported here, so that only a process that is asked for the document pays for it.
    from drf_spectacular.generators import SchemaGenerator

    return write_json(SchemaGenerator().get_schema(public=True))  # type: ignore[no-untyped-call]


class SchemaView(APIView):
    authentication_classes = []
    permission_classes = [AllowAny]

    def get(self, request: Request) -> HttpResponse:
        return HttpResponse(openapi_document(), content_type="application/json")


@require_safe
def reference_page(request: HttpRequest) -> HttpResponse:
    return render(request, "portal/api_reference.html")
