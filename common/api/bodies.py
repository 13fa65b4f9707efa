from collections.abc import Mapping
from typing import Any, ClassVar

from rest_framework.request import Request
from rest_framework.serializers import Serializer

from engine.shapes import About


class Body(Serializer[Any]):
    example: ClassVar[Mapping[str, Any]]
    notes: ClassVar[Mapping[str, About]] = {}
    """For the API's description: more about a field, or a key that a service checks itself."""


def body_of(request: Request) -> dict[str, Any]:
    return dict(request.data)


def checked_body(request: Request, shape: type[Body]) -> dict[str, Any]:
    serializer = shape(data=request.data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
