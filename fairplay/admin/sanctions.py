from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext, gettext_lazy

from accounts.admin.players import PlayerAdmin
from accounts.models import Player
from accounts.rights import staff_who_may
from common.errors import Refusal
from common.staff.admin_tools import ReasonForm, action_form_page
from fairplay.admin.acting import ActingAdmin
from fairplay.admin.forms import RenameForm
from fairplay.models import Flag, Sanction
from fairplay.profiles import clear_profile
from fairplay.renaming import rename
from fairplay.sanctions import right_to_undo, undo
from fairplay.wording import sanction_sentence


@admin.register(Sanction)
class SanctionAdmin(ActingAdmin):
    acts = ("undo",)
    list_display = ["what", "reason", "imposed_by", "imposed_at", "undone_at"]
    list_filter = ["kind"]
    list_select_related = ["player", "imposed_by", "entry__tournament"]
    fields = [
        *("what", "player", "flag", "reason", "imposed_by", "imposed_at"),
        *("undone_by", "undone_at", "undone_because"),
    ]

    @admin.display(description=gettext_lazy("What"))
    def what(self, sanction: Sanction) -> str:
        return sanction_sentence(sanction)

    def get_urls(self) -> list[URLPattern]:
        for_staff = self.admin_site.admin_view
        return [
            path("rename/<slug:player_id>/", for_staff(self.rename_view), name="fairplay_rename"),
            path("clear/<slug:player_id>/", for_staff(self.clear_view), name="fairplay_clear"),
            *super().get_urls(),
        ]

    def undo_view(self, request: HttpRequest, row_id: int) -> HttpResponse:
        sanction = get_object_or_404(Sanction, pk=row_id)
        actor = staff_who_may(request, right_to_undo(sanction))
        remains: list[str] = []

        def undo_it(reason: str) -> Flag | Sanction:
            remains.extend(undo(sanction, actor, reason))
            return sanction.flag or sanction

        note = gettext("%s. The player is sent your reason for undoing it.")
        words = gettext("Undo"), note % sanction_sentence(sanction)
        form = ReasonForm(request.POST or None)
        return self.act(request, sanction, form, words, undo_it, remains)

    def rename_view(self, request: HttpRequest, player_id: str) -> HttpResponse:
        actor = staff_who_may(request, "fairplay.rename_player")
        form = RenameForm(request.POST or None)
        player = get_object_or_404(Player, pk=player_id)
        try:
            if form.is_valid():
                done = rename(player, form.cleaned_data["name"], actor, form.cleaned_data["reason"])
                self.log_addition(request, done, f"Renamed: {done.reason}")
                return redirect("admin:fairplay_sanction_change", done.pk)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        note = gettext("The player, or an agent's owner, is sent the new name and the reason.")
        players = PlayerAdmin(Player, self.admin_site)
        return action_form_page(players, request, player, form, gettext("Rename player"), note)

    def clear_view(self, request: HttpRequest, player_id: str) -> HttpResponse:
        actor = staff_who_may(request, "fairplay.rename_player")
        form = ReasonForm(request.POST or None)
        player = get_object_or_404(Player, pk=player_id, agent__isnull=False)
        players = PlayerAdmin(Player, self.admin_site)
        try:
            if form.is_valid():
                said = clear_profile(player, actor, reason := form.cleaned_data["reason"])
                players.log_change(request, player, f"Cleared its profile of “{said}”: {reason}")
                self.message_user(request, gettext("Profile cleared."))
                return redirect("admin:accounts_player_change", player.pk)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        note = gettext("Its model, description and homepage go. Its owner is sent the reason.")
        return action_form_page(players, request, player, form, gettext("Clear profile"), note)
