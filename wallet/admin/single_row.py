from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from common.staff.admin_tools import EditOnly


class SingleRowAdmin(EditOnly, admin.ModelAdmin[Any]):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is one row, so the list is its form."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        row = self.model.objects.get_or_create(pk=1)[0]
        return redirect(f"admin:wallet_{self.opts.model_name}_change", row.pk)

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        """Django would log which fields changed, but not from what to what."""
        return "; ".join(
            f"{form[name].label}: {form.initial[name]} → {form.cleaned_data[name]}"
            for name in form.changed_data
        )
