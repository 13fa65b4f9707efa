from typing import TYPE_CHECKING

from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from common import rate_limits
from common.addresses import address_key

if TYPE_CHECKING:
    from rest_framework.views import APIView

REQUESTS = rate_limits.Rate(per_second=100, burst=1000)


class GeneralThrottle(BaseThrottle):
    """Every API request counts against its player, or else against its address."""

    def allow_request(self, request: Request, view: "APIView") -> bool:
        if caller := request.user.pk or address_key(request.META.get("REMOTE_ADDR", "")):
            rate_limits.limit(f"requests:{caller}", REQUESTS)
        return True
