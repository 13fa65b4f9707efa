from django.conf import settings
from django.contrib import admin
from django.urls import include, path

from common.api.views import api_urls
from portal.pages.translations import script_catalogue

urlpatterns = [
    *api_urls(
        "gateway.api.views",
        "gateway.polling.routes",
        "matches.api.games",
        "matches.api.challenges",
        "matches.api.lists",
        "matches.api.past",
        "matches.api.reviews",
        "matches.api.talk",
        "matches.streams.routes",
        "accounts.api",
        "ratings.api",
        "exams.api",
        "tournaments.api",
        "tournaments.viewing.api",
        "tournaments.hosting.api",
        "puzzles.api",
        "fairplay.api",
        "wallet.api",
        "wallet.store.api",
        "wallet.providers.routes",
        "notifications.api",
        "portal.inbox",
        "portal.account.api",
        "portal.friends.api",
        "portal.learning.api",
        "portal.pages.api_reference",
    ),
    path("", include("gateway.pages.urls")),
    path("", include("ratings.pages.urls")),
    path("", include("exams.pages.urls")),
    path("", include("puzzles.pages")),
    path("", include("fairplay.pages")),
    path("", include("tournaments.pages.urls")),
    path("", include("wallet.pages")),
    path("", include("wallet.store.pages")),
    path("", include("wallet.store.incoming.webhooks")),
    path("", include("matches.pages.urls")),
    path("", include("watch.pages.urls")),
    path("", include("notifications.urls")),
    path("", include("portal.urls")),
    path("translations.js", script_catalogue, name="translations"),
    path("accounts/", include("accounts.signing_in.pages")),
    path("accounts/", include("allauth.urls")),
    path("_allauth/", include("allauth.headless.urls")),
    path("admin/", admin.site.urls),
]
if settings.GRIDLOCK_IS_LOCAL:
    urlpatterns.append(path("", include("accounts.signing_in.sign_in_links")))

handler400 = "common.web.error_pages.bad_request"
handler403 = "common.web.error_pages.forbidden"
handler404 = "common.web.error_pages.missing"
handler500 = "common.web.error_pages.server_error"
