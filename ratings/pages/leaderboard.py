from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.credentials.identity import player_of
from ratings.leaderboards import leaderboard, rank_of, season_numbered
from ratings.pools import POOLS, Pool
from ratings.seasons import current_season
from ratings.summaries import live_ratings


@require_safe
def leaderboard_page(request: HttpRequest) -> HttpResponse:
    """`?game=`, `?season=` and `?kind=` filter it."""
    query, pool = request.GET, pool_asked_for(request)
    season = season_numbered(query.get("season"))
    kind, cursor = query.get("kind", ""), query.get("cursor", "")
    context = {
        "pools": POOLS.values(),
        "pool": pool,
        "kind": kind,
        "board": leaderboard(pool, season, kind, cursor),
        "is_later_page": bool(cursor),
        "seasons": range(current_season().number, 0, -1),
    }
    player = None if season.is_closed else player_of(request)
    if player and (own := live_ratings(player).filter(pool=pool.key, is_listed=True).first()):
        context |= {"own": own, "own_rank": rank_of(own)}
    return render(request, "ratings/leaderboard.html", context)


def pool_asked_for(request: HttpRequest) -> Pool:
    key = request.POST.get("game") or request.GET.get("game") or settings.GRIDLOCK_DEFAULT_GAME
    if key not in POOLS:
        raise Http404
    return POOLS[key]
