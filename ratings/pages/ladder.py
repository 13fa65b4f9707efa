"""/ladder: where you stand, and where you wait for an opponent."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.credentials.identity import player_of, player_or_new_guest
from accounts.models import Player
from common.errors import Refusal, malformed
from engine.rules import Rules
from matches.models import Challenge
from matches.pages.choices import pick_fields, picks_from
from ratings import leagues
from ratings.ladder import alternatives, queue
from ratings.ladder.sweep import LEVEL_STEPS_IN_AFTER
from ratings.leaderboards import leaderboard, rank_of
from ratings.levels import nearest_level
from ratings.models import Outcome, Ticket
from ratings.pages.leaderboard import pool_asked_for
from ratings.pools import POOLS, Pool
from ratings.seasons import current_season
from ratings.slow_games import find_slow_game
from ratings.summaries import rating_in

LEADERS_SHOWN = 5
PROMOTIONS_SHOWN = 5
PROMOTIONS_READ = 200


class QueueForm(forms.Form):
    """What a person picks for the match that they wait for."""

    def __init__(self, rules: Rules[Any], sent: Mapping[str, Any] | None = None) -> None:
        super().__init__(sent, auto_id="queue_%s")
        self.fields.update(pick_fields(rules))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def ladder_page(request: HttpRequest) -> HttpResponse:
    pool = pool_asked_for(request)
    if request.method == "POST":
        try:
            picks = _picks_sent(request, pool)
            queue.join(player_or_new_guest(request), pool, picks)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return _back_to(pool)
        return _back_to(pool, waiting="1")
    player = player_of(request)
    # The ticket is read before the game, so a pairing at any moment is seen in one of the two.
    tickets = queue.keep_waiting(player) if player else []
    game_id = queue.ladder_game_of(player) if player else None
    if player and game_id and ("waiting" in request.GET or not _has_acted(player, game_id)):
        return redirect("game", game_id)
    promoted = Outcome.objects.exclude(promoted_to="").order_by("-pk").values("pk")
    promotions = Outcome.objects.filter(
        pk__in=promoted[:PROMOTIONS_READ], rating__pool=pool.key, rating__is_listed=True
    )
    context = {
        "pools": POOLS.values(),
        "pool": pool,
        "form": QueueForm(pool.rules),
        "leagues": leagues.LEAGUES[::-1],
        "board": leaderboard(pool, current_season(), size=LEADERS_SHOWN),
        "promotions": promotions.select_related("rating__player", "verdict__series").order_by(
            "-pk"
        )[:PROMOTIONS_SHOWN],
        "queued": Ticket.objects.filter(pool=pool.key).count(),
        "site_url": settings.GRIDLOCK_URL,
        "game_in_play": game_id,
    }
    if player:
        context |= _own_part(player, pool, tickets)
    return render(request, "ratings/ladder.html", context)


@require_POST
def stop_waiting(request: HttpRequest) -> HttpResponse:
    if player := player_of(request):
        queue.leave(player)
        if game_id := queue.ladder_game_of(player):
            messages.info(request, _("An opponent was found just before you left the queue."))
            return redirect("game", game_id)
    return _back_to(pool_asked_for(request))


@require_POST
def instead_of_waiting(request: HttpRequest) -> HttpResponse:
    """`choice` is `link`, `slow`, or else the house level."""
    pool = pool_asked_for(request)
    if player := player_of(request):
        try:
            if request.POST.get("choice") == "link":
                return redirect(alternatives.invite_by_link(player))
            if request.POST.get("choice") == "slow":
                return _to_slow_game(request, alternatives.play_over_days(player))
            queue.keep_waiting(player)
            alternatives.play_a_level(player)
        except Refusal as refusal:
            if not queue.ladder_game_of(player):
                messages.error(request, refusal.message)
    return _back_to(pool, waiting="1")


@require_POST
def slow_game(request: HttpRequest) -> HttpResponse:
    pool = pool_asked_for(request)
    try:
        picks = _picks_sent(request, pool)
        return _to_slow_game(request, find_slow_game(player_or_new_guest(request), pool, picks))
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return _back_to(pool)


def _to_slow_game(request: HttpRequest, table: Challenge) -> HttpResponse:
    if not table.first_game_id:
        messages.info(
            request, _("No opponent is waiting yet, so you have a table for the next one.")
        )
    return redirect(table)


def _picks_sent(request: HttpRequest, pool: Pool) -> dict[str, Any]:
    form = QueueForm(pool.rules, request.POST)
    if not form.is_valid():
        raise malformed(_("That is not one of the choices. Try again."))
    return picks_from(pool.rules, form.cleaned_data)


def _has_acted(player: Player, game_id: str) -> bool:
    return player.seats.filter(game=game_id, last_acted_on_turn__isnull=False).exists()


def _back_to(pool: Pool, **more: str) -> HttpResponse:
    return redirect(reverse("ladder", query={"game": pool.key, **more}))


def _own_part(player: Player, pool: Pool, tickets: list[Ticket]) -> dict[str, Any]:
    rating = rating_in(player, pool.key)
    part: dict[str, Any] = {
        "own": rating,
        "own_rank": rank_of(rating),
        "placements": [n < rating.ladder_matches for n in range(leagues.PLACEMENT_MATCHES)],
    }
    if rating.league and (above := leagues.league_above(rating.league)):
        part |= {"next_league": above, "points_to_go": above.floor - rating.shown}
        # The lowest league has no floor to measure from.
        floor = rating.league.floor or min(rating.shown, above.floor - 100)
        part["progress"] = 100 * (rating.shown - floor) // (above.floor - floor)
    if ticket := next((each for each in tickets if not each.series_id), None):
        waited = (timezone.now() - ticket.waiting_since).total_seconds()
        part |= {"waiting_for": POOLS.get(ticket.pool), "waited": int(waited)}
        if ticket.pool in POOLS:
            part["level"] = nearest_level(ticket.pool, rating_in(player, ticket.pool).value)
            part["offer_after"] = LEVEL_STEPS_IN_AFTER.seconds
    return part
