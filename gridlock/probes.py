from django.http import HttpRequest, HttpResponse

from common.web.middleware import Handler
from gridlock.health import healthz
from gridlock.metrics import metrics

PROBES: dict[str, Handler] = {"/healthz": healthz, "/metrics": metrics}


def answer_probes(get_response: Handler) -> Handler:
    """First in line: a load balancer asks each process by its own address, and without TLS."""

    def middleware(request: HttpRequest) -> HttpResponse:
        return PROBES.get(request.path_info, get_response)(request)

    return middleware
