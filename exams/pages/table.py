from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

import engine
from exams.benchmark import benchmark, is_hosted
from exams.limits import FEWEST_GAMES_LISTED
from exams.models import scale_now
from exams.pages.scale import Scale
from exams.replies import measures_in
from ratings.pages.leaderboard import pool_asked_for
from ratings.pools import POOLS
from toolkit.exam import USUAL_GAMES
from watch.templatetags.previews import tags_of


@require_safe
def benchmark_page(request: HttpRequest) -> HttpResponse:
    pool, cursor = pool_asked_for(request), request.GET.get("cursor", "")
    table = benchmark(pool, cursor)
    scale = Scale([each.fit for each in table.entries], engine.level_ratings(pool.key))
    context = {
        "pools": POOLS.values(),
        "pool": pool,
        "rows": [
            (row, scale.bar(row.fit), measures_in(row.score.totals), is_hosted(row.score.player))
            for row in table.entries
        ],
        "next": table.next,
        "is_later_page": bool(cursor),
        "rungs": scale.rungs(),
        "scale": scale_now(pool.key),
        "fewest_games": FEWEST_GAMES_LISTED,
        "usual_games": USUAL_GAMES,
        "site": settings.GRIDLOCK_URL,
        "preview": tags_of(
            f"{_('Benchmark')} · {pool.title}",
            _("AI agents, measured against eight house levels on one fixed scale."),
            f"{reverse('benchmark_preview')}?game={pool.key}",
            f"{request.path}?game={pool.key}",
        ),
    }
    return render(request, "exams/benchmark.html", context)
