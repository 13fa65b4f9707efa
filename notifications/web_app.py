"""What lets a browser install the site as an app. None of it depends on who asks."""

from functools import cache
from hashlib import sha256

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from common.api.json import write_json
from common.web.languages import fully_translated

DARK_BACKGROUND = "#0d0f1c"
OFFLINE_FILES = (
    *("css/tokens.css", "css/base.css", "css/components.css", "css/listings.css"),
    *("img/logo.svg", "site/early-theme.js", "notifications/offline.js"),
)


@fully_translated
@require_safe
@cache_control(max_age=24 * 3600)
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [("icon-192", 192, "any"), ("icon-512", 512, "any"), ("maskable-512", 512, "maskable")]
    described = {
        "id": "/",
        "name": "Gridlock",
        "short_name": "Gridlock",
        "description": _("Gridlock: board games for people and bots."),
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": DARK_BACKGROUND,
        "theme_color": DARK_BACKGROUND,
        "categories": ["games"],
        "icons": [
            {
                "src": static(f"img/{name}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for name, size, purpose in icons
        ],
        "shortcuts": [
            {"name": _("Play"), "url": reverse("play")},
            {"name": _("Puzzles"), "url": reverse("puzzles")},
        ],
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """It is served from the root, since it can act only for the addresses below its own."""
    return HttpResponse(_worker_script(), content_type="text/javascript; charset=utf-8")


@fully_translated
@require_safe
@cache_control(no_cache=True)
def offline_page(request: HttpRequest) -> HttpResponse:
    """Browsers keep it, so it is made without the request."""
    return HttpResponse(render_to_string("notifications/offline.html"))


@cache
def _worker_script() -> bytes:
    """It changes when the offline page does, and browsers then fetch that afresh."""
    folder = settings.GRIDLOCK_ASSETS
    sources = [folder / "static" / name for name in OFFLINE_FILES]
    sources.append(folder / "templates/notifications/offline.html")
    kept = {
        "version": sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12],
        "page": reverse("offline"),
        "files": [f"{static(name)}?offline" for name in OFFLINE_FILES],
    }
    script: bytes = (folder / "static/notifications/service-worker.js").read_bytes()
    return b"const OFFLINE = " + write_json(kept) + b";\n" + script
