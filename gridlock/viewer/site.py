"""Just enough Django to draw the game page: no apps, no database and no data folder."""

import secrets
from collections.abc import Callable

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest, HttpResponseBase

from gridlock.defaults import ASSETS
from gridlock.viewer.shelf import Shelf

_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"
View = Callable[[HttpRequest], HttpResponseBase]


def application(shelf: Shelf) -> WSGIHandler:
    # The overrides stand in for the site's frame and tools, which need its database.
    folders = [ASSETS / "templates" / "viewer" / "overrides", ASSETS / "templates"]
    settings.configure(
        SECRET_KEY=secrets.token_hex(),
        # Checked on every request, so that no web page can read the files under a name of its own.
        ALLOWED_HOSTS=["127.0.0.1", "localhost"],
        MIDDLEWARE=[
            f"{__name__}.with_policy",
            "django.middleware.security.SecurityMiddleware",
            "django.middleware.common.CommonMiddleware",
        ],
        ROOT_URLCONF="gridlock.viewer.pages",
        STATIC_URL="/static/",
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "DIRS": folders,
                "OPTIONS": {"context_processors": [f"{__name__}.typefaces"]},
            }
        ],
        LOGGING={
            "version": 1,
            "disable_existing_loggers": False,
            "handlers": {"terminal": {"class": "logging.StreamHandler", "level": "ERROR"}},
            "loggers": {"django.request": {"handlers": ["terminal"], "propagate": False}},
        },
        GRIDLOCK_SHELF=shelf,
    )
    django.setup()
    return WSGIHandler()


def typefaces(request: HttpRequest) -> dict[str, bool]:
    """A checkout that was set up without npm has none."""
    return {"has_typefaces": (ASSETS / "static" / "vendor" / "inter").is_dir()}


def with_policy(answer: View) -> View:
    def guarded(request: HttpRequest) -> HttpResponseBase:
        response = answer(request)
        response["Content-Security-Policy"] = _POLICY
        # The next run may have other games at the same addresses.
        response["Cache-Control"] = "no-cache"
        return response

    return guarded
