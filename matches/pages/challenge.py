from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from matches.challenges import find_challenge


def challenge_page(request: HttpRequest, challenge_id: str) -> HttpResponse:
    return render(request, "base.html", {"challenge": find_challenge(challenge_id)})
