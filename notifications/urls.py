from django.urls import path

from notifications import installing, pages

urlpatterns = [
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker, name="service_worker"),
    path("offline", installing.offline_page, name="offline"),
    path("notifications", pages.settings_page, name="notifications"),
    path("notifications/unsubscribe/<str:token>", pages.unsubscribe_page, name="unsubscribe"),
]
