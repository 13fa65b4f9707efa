"""In production, the admin opens only to a session that has shown a second factor."""

from typing import Any
from urllib.parse import urlencode

from allauth.account.authentication import get_authentication_records
from allauth.mfa.models import Authenticator
from allauth.mfa.utils import is_mfa_enabled
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from common.web.middleware import Handler

_SET_UP_HERE = "second_factor_set_up_here"


def required_of_staff(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        in_admin = request.path_info.startswith("/admin/")
        if not (settings.GRIDLOCK_STAFF_SECOND_FACTOR and in_admin and request.user.is_staff):
            return get_response(request)
        if not is_mfa_enabled(request.user):
            messages.info(request, _("Staff need an authenticator app. Set one up to go on."))
            return redirect("mfa_activate_totp")
        shown = [record["method"] for record in get_authentication_records(request, request.user)]
        if "mfa" in shown or request.session.get(_SET_UP_HERE):
            return get_response(request)
        query = urlencode({"next": request.get_full_path()})
        return redirect(f"{reverse('mfa_reauthenticate')}?{query}")

    return middleware


def note_setting_up(request: HttpRequest, authenticator: Authenticator, **_signal: Any) -> None:
    """Setting an app up takes one of its codes, so this session need not be asked for another."""
    if authenticator.type == Authenticator.Type.TOTP:
        request.session[_SET_UP_HERE] = True
