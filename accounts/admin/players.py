from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import ManyToManyField, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.players import check_name_is_free
from accounts.search import players_matching
from common.staff.admin_tools import EditOnly, LargeTableAdmin


class PlayerForm(forms.ModelForm[Player]):
    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        check_name_is_free(name, holder=self.instance)
        return name


@admin.register(Player)
class PlayerAdmin(EditOnly, LargeTableAdmin):
    form = PlayerForm
    list_display = ["username", "kind", "email", "date_joined", "is_active", "is_demo", "id"]
    list_filter = ["kind", "is_active", "is_staff", "is_demo"]
    ordering = ["-date_joined"]
    sortable_by = ["username", "date_joined"]
    search_fields = ["username"]
    search_help_text = _("An id, an e-mail address, or the start of a name.")
    formfield_overrides = {ManyToManyField: {"widget": forms.CheckboxSelectMultiple}}
    readonly_fields = [
        "was_called",
        "id",
        "kind",
        "email",
        "date_joined",
        "last_login",
        "merged_into",
        "records",
    ]
    fieldsets = [
        (None, {"fields": ["username", *readonly_fields]}),
        (_("Access"), {"fields": ["is_active", "is_staff", "is_superuser", "groups"]}),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        # Scores and ladders speak of a level by its name.
        fixed = [*self.readonly_fields, *(["username"] if obj and obj.is_level else [])]
        # Whoever may rename a player must not be able to promote themselves.
        powers = ["is_staff", "is_superuser", "groups"]
        if getattr(request.user, "is_superuser", False):
            return fixed
        return [*fixed, *powers, *(["is_active"] if obj and obj.is_staff else [])]

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        """Django's own log says that the name changed, but not what it was."""
        message = super().construct_change_message(request, form, formsets, add)
        if "username" in form.changed_data:
            message.append({"changed": {"fields": [f"from “{form.initial['username']}”"]}})
        return message

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        return (queryset & players_matching(search_term) if search_term else queryset), False

    @admin.display(description=_("Former names"))
    def was_called(self, player: Player) -> str:
        former = player.former_names.order_by("-until")
        return ", ".join(f"{each.name} ({each.until:%Y-%m-%d})" for each in former) or "-"

    @admin.display(description=_("Records"))
    def records(self, player: Player) -> str:
        return format_html(
            '<a href="{games}?q={id}">{}</a> · <a href="{wallets}?q={id}">{}</a>',
            _("Games"),
            _("Wallet"),
            games=reverse("admin:matches_game_changelist"),
            wallets=reverse("admin:wallet_wallet_changelist"),
            id=player.pk,
        )
