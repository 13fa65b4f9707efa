"""The admin, with its sections in the order in which staff need them."""

from typing import Any

from django.contrib.admin import AdminSite, ModelAdmin
from django.contrib.admin.apps import AdminConfig
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from common.web.forms.stale_edits import FreshAdmin

OUR_APPS = (
    "accounts",
    "tournaments",
    "matches",
    "fairplay",
    "wallet",
    "ratings",
    "exams",
    "puzzles",
    "gateway",
    "portal",
)


class GridlockAdminSite(AdminSite):
    site_header = site_title = "Gridlock"

    def register(self, model_or_iterable: Any, admin_class: Any = None, **options: Any) -> None:
        """Every admin, Django's and allauth's too, refuses an edit from a page gone stale."""
        given = admin_class or ModelAdmin
        guarded = type(given.__name__, (FreshAdmin, given), {"__module__": given.__module__})
        super().register(model_or_iterable, guarded, **options)

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Django's own forms count no wrong passwords, so staff use everybody's."""
        # This module is loaded before any model can be.
        from allauth.account.utils import get_next_redirect_url
        from django.contrib.auth.views import redirect_to_login

        wanted = get_next_redirect_url(request) or reverse("admin:index")
        if not request.user.is_authenticated:
            return redirect_to_login(wanted)
        if not self.has_permission(request):
            raise PermissionDenied
        return HttpResponseRedirect(wanted)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_change_password")

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """Django's groups and allauth's three apps make one section."""
        apps = {app["app_label"]: app for app in super().get_app_list(request, app_label)}
        sections = [apps.pop(label) for label in OUR_APPS if label in apps]
        if others := list(apps.values()):
            models = [model for app in others for model in app["models"]]
            sections.append({**others[0], "name": _("Sign-in and access"), "models": models})
        return sections


class GridlockAdminConfig(AdminConfig):
    default_site = "gridlock.admin_site.GridlockAdminSite"
