from typing import Any

from django.contrib import admin
from django.db import models
from django.forms import Textarea
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from common.staff.admin_tools import EditOnly
from portal.figures.page import OwnersPage
from portal.models import DailySum, SitePage
from portal.pages.site_pages import default_page

admin.site.register(DailySum, OwnersPage)


@admin.register(SitePage)
class SitePageAdmin(EditOnly, admin.ModelAdmin[SitePage]):
    list_display = ["slug", "edited_at"]
    fields = ["text"]
    formfield_overrides = {models.TextField: {"widget": Textarea({"rows": 32, "cols": 110})}}

    def view_on_site(self, page: SitePage) -> str:
        return page.get_absolute_url()

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Each page gets its row, with the default text, when staff first look."""
        if request.method == "GET" and self.has_view_permission(request):
            pages = map(default_page, SitePage.Slug.values)
            SitePage.objects.bulk_create(pages, ignore_conflicts=True)
        return super().changelist_view(request, extra_context)

    def save_model(self, request: HttpRequest, obj: SitePage, form: Any, change: bool) -> None:
        obj.edited_at = timezone.now()
        super().save_model(request, obj, form, change)
