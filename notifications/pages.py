"""The page of switches, and the one that a mail's link leads to."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts.credentials.identity import player_of
from notifications import devices, preferences
from notifications.models import Kind
from notifications.preferences import SWITCHES
from notifications.unsubscribing import player_leaving, unsubscribe

LABELS = {
    Kind.TURN: gettext_lazy("It is my move"),
    Kind.LOW_CLOCK: gettext_lazy("My clock is running low"),
    Kind.CHALLENGE: gettext_lazy("Somebody challenges me"),
    Kind.ROUND: gettext_lazy("My event, or one of its rounds, is starting"),
    Kind.WAITING: gettext_lazy("A game is waiting for me to begin"),
    Kind.TURN_MAIL: gettext_lazy("It is my move, and I haven't looked"),
    Kind.DEADLINE_MAIL: gettext_lazy("My time is running out"),
}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def settings_page(request: HttpRequest) -> HttpResponse:
    if (me := player_of(request)) is None:
        return redirect_to_login(request.path)
    if request.method == "POST":
        if device_id := request.POST.get("remove"):
            devices.remove_device(me, device_id)
            messages.success(request, _("That device gets no more notifications."))
        else:
            preferences.set_switches(me, _changes_in(request))
            messages.success(request, _("Your choices are saved."))
        return redirect("notifications")
    off, here = preferences.preferences_of(me).switched_off, devices.session_key_of(request)
    context = {
        "switches": {
            channel: [(kind, LABELS[kind], kind not in off) for kind in kinds.values()]
            for channel, kinds in SWITCHES.items()
        },
        "address": preferences.mail_address_of(me),
        "other_devices": me.devices.exclude(session_key=here).order_by("added_at"),
    }
    return render(request, "notifications/settings.html", context)


@csrf_exempt  # A mail program sends no token, and the link is itself a secret (RFC 8058).
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def unsubscribe_page(request: HttpRequest, token: str) -> HttpResponse:
    """A GET changes nothing, since scanners open every link in a mail."""
    player = player_leaving(token)
    if is_done := request.method == "POST":
        unsubscribe(player)
    return render(request, "notifications/unsubscribe.html", {"is_done": is_done})


def _changes_in(request: HttpRequest) -> dict[str, dict[str, bool]]:
    """Only what was changed on the page, which may be older than an unsubscribing."""
    ticked, before = set(request.POST.getlist("on")), set(request.POST.getlist("was_on"))
    return {
        channel: {name: kind in ticked for name, kind in kinds.items() if kind in ticked ^ before}
        for channel, kinds in SWITCHES.items()
    }
