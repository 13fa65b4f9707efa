from typing import TYPE_CHECKING

from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from common.web import rate_limits
from common.web.addresses import address_key

if TYPE_CHECKING:
    from rest_framework.views import APIView

REQUESTS = rate_limits.Rate(per_second=100, burst=1000)


def count_request(player_id: str | None, remote_address: str) -> str | None:
    """Every API request counts against its player, or else its address. Returns which."""
    if caller := player_id or address_key(remote_address):
        rate_limits.limit(f"requests:{caller}", REQUESTS)
    return caller


class GeneralThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: "APIView") -> bool:
        count_request(request.user.pk, request.META.get("REMOTE_ADDR", ""))
        return True
