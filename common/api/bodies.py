from typing import Any

from rest_framework.request import Request
from rest_framework.serializers import Serializer


def body_of(request: Request) -> dict[str, Any]:
    return dict(request.data)


def checked_body(request: Request, shape: type[Serializer[Any]]) -> dict[str, Any]:
    serializer = shape(data=request.data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
