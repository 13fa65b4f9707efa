from django.conf import settings
from django.contrib import admin
from django.urls import include, path

from portal.pages.translations import script_catalogue

urlpatterns = [
    path("api/v1/", include("matches.api.urls")),
    path("api/v1/", include("accounts.api")),
    path("api/v1/", include("wallet.api")),
    path("api/v1/", include("wallet.store.api")),
    path("api/v1/", include("gateway.api.urls")),
    path("api/v1/", include("ratings.api")),
    path("api/v1/", include("fairplay.api")),
    path("api/v1/", include("tournaments.api")),
    path("", include("gateway.pages.urls")),
    path("", include("ratings.pages.urls")),
    path("", include("fairplay.pages")),
    path("", include("tournaments.pages.urls")),
    path("", include("wallet.pages")),
    path("", include("wallet.store.pages")),
    path("", include("wallet.store.webhooks")),
    path("", include("matches.pages.urls")),
    path("", include("watch.pages.urls")),
    path("", include("portal.urls")),
    path("translations.js", script_catalogue, name="translations"),
    path("accounts/", include("accounts.pages")),
    path("accounts/", include("allauth.urls")),
    path("_allauth/", include("allauth.headless.urls")),
    path("admin/", admin.site.urls),
]
if settings.GRIDLOCK_IS_LOCAL:
    urlpatterns.append(path("", include("accounts.sign_in_links")))

handler400 = "common.web.error_pages.bad_request"
handler403 = "common.web.error_pages.forbidden"
handler404 = "common.web.error_pages.missing"
handler500 = "common.web.error_pages.server_error"
