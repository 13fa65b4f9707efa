"""The account pages that django-allauth lacks."""

from allauth.account.utils import get_next_redirect_url
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.views.decorators.http import require_safe


@require_safe
def turnstile_page(request: HttpRequest) -> HttpResponse:
    """An app opens this in a web view, because a token is good only if this host showed it."""
    return render(request, "account/turnstile.html")


@require_safe
@login_required
def sign_in_again(request: HttpRequest) -> HttpResponse:
    """For an account with no password, confirmed address or second factor to be asked for."""
    context = {"next": get_next_redirect_url(request) or reverse("account")}
    return render(request, "account/sign_in_again.html", context)


urlpatterns = [
    path("turnstile/", turnstile_page),
    path("sign-in-again/", sign_in_again, name="account_sign_in_again"),
]
