"""Ratings on other apps' pages."""

from typing import Any

from django import template

from accounts.models import Player
from engine.rules import Rules
from matches.models import Challenge, Game, Series
from matches.pages.challenge_rows import ChallengeRow
from ratings.leaderboards import rank_of
from ratings.levels import fixed_rating
from ratings.models import Rating
from ratings.pages.graph import graph_of
from ratings.pages.ladder import QueueForm
from ratings.pages.verdict import verdict_of
from ratings.pools import POOLS, Pool, pool_of
from ratings.summaries import live_ratings

register = template.Library()


@register.simple_tag
def match_verdict(game: Game) -> dict[str, Any]:
    is_ladder = game.series.kind == Series.Kind.LADDER
    return {**verdict_of(game), "ladder": pool_of(game.series) if is_ladder else None}


@register.inclusion_tag("ratings/find_opponent.html", takes_context=True)
def find_opponent(context: template.Context, rules: Rules[Any]) -> dict[str, Any]:
    pools = [pool for pool in POOLS.values() if pool.rules is rules]
    return {"pools": pools, "form": QueueForm(rules), "me": context.get("me")}


@register.simple_tag
def with_host_ratings(rows: list[ChallengeRow]) -> list[tuple[ChallengeRow, Rating | None]]:
    """Each table with its host's rating, if its game is rated."""
    hosts = [row.challenge.challenger_id for row in rows if row.challenge.rated]
    ratings = Rating.objects.filter(player__in=hosts, is_retired=False)
    known = {(rating.player_id, rating.pool): rating for rating in ratings}

    def rating_at(table: Challenge) -> Rating | None:
        key = (table.challenger_id, pool_of(table).key)
        return known.get(key, Rating()) if table.rated else None

    return [(row, rating_at(row.challenge)) for row in rows]


@register.simple_tag
def rating_cards(player: Player) -> list[dict[str, Any]]:
    """The most played first."""
    played = live_ratings(player).filter(matches__gt=0, pool__in=POOLS).order_by("-matches", "pk")
    return [
        {"pool": POOLS[each.pool], "rating": each, "rank": rank_of(each), "graph": graph_of(each)}
        for each in played
    ]


@register.simple_tag
def level_cards(level: Player) -> list[tuple[Pool, int]]:
    return [(pool, fixed_rating(level, pool.key)) for pool in POOLS.values()]
