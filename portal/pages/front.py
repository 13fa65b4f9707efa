from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

import engine
from watch.listings import featured_game


@require_safe
def front_page(request: HttpRequest) -> HttpResponse:
    context = {"games": list(engine.games.values()), "featured": featured_game()}
    return render(request, "portal/front.html", context)
