"""One-time links that `gridlock serve` prints. Production has no such route."""

from allauth.account.internal.flows.login import record_authentication
from django.contrib.auth import login
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from accounts.models import Player
from accounts.players import free_name
from common.errors import Refusal


class SignInTokens(PasswordResetTokenGenerator):
    key_salt = "accounts.sign_in_links"

    def _make_hash_value(self, user: Player, timestamp: int) -> str:
        # Signing in changes last_login, which spends the link.
        return f"{user.pk}:{user.last_login}:{timestamp}"


def sign_in_path(player: Player) -> str:
    return reverse("sign-in-link", args=[player.pk, SignInTokens().make_token(player)])


def local_admin() -> Player:
    admins = Player.objects.filter(is_superuser=True, is_active=True).order_by("date_joined")
    return admins.first() or Player.objects.create_superuser(free_name("Admin"))


@require_GET
def sign_in(request: HttpRequest, player_id: str, token: str) -> HttpResponse:
    player = Player.objects.filter(pk=player_id, is_active=True).first()
    if player is None or not SignInTokens().check_token(player, token):
        message = _("This link has been used, or is too old. Restart the server for a new one.")
        raise Refusal(403, "link_spent", message)
    login(request, player)
    record_authentication(request, player, "link")
    return redirect("admin:index" if player.is_staff else "/")


urlpatterns = [path("sign-in/<slug:player_id>/<slug:token>", sign_in, name="sign-in-link")]
