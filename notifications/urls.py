from django.urls import path

from notifications import pages, web_app

urlpatterns = [
    path("manifest.webmanifest", web_app.manifest, name="manifest"),
    path("service-worker.js", web_app.service_worker, name="service_worker"),
    path("offline", web_app.offline_page, name="offline"),
    path("notifications", pages.settings_page, name="notifications"),
    path("notifications/unsubscribe/<str:token>", pages.unsubscribe_page, name="unsubscribe"),
]
