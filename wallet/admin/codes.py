from typing import Any

from django import forms
from django.contrib import admin
from django.db import models
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from wallet.models import Code
from wallet.models.codes import plain_code, random_code


class CodeForm(forms.ModelForm[Code]):
    def clean_text(self) -> str:
        return plain_code(self.cleaned_data["text"])


@admin.register(Code)
class CodeAdmin(admin.ModelAdmin[Code]):
    form = CodeForm
    # The admin's own pair of inputs has no labels that a screen reader can use.
    formfield_overrides = {
        models.DateTimeField: {
            "form_class": forms.DateTimeField,
            "widget": forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        }
    }
    list_display = ["text", "credits", "redeemed", "starts_at", "ends_at", "is_on", "note"]
    search_fields = ["text", "note"]
    fields = ["text", "credits", "most_uses", "starts_at", "ends_at", "is_on", "note"]

    @admin.display(description=_("Redeemed"))
    def redeemed(self, code: Code) -> str:
        return f"{code.uses} / {code.most_uses}"

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"text": random_code()}

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return [*self.fields, "redeemed"] if obj else self.fields

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        # Players may already hold it.
        return ["text", "credits", "redeemed"] if obj else []

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Code, form: Any, change: bool) -> None:
        """Saving every column would forget the redemptions since the row was read."""
        obj.save(update_fields=form.changed_data if change else None)
