"""A finished event's best games, and the moments that decided them.

The database ranks every game. Only a few are replayed, however large the event.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import Case, F, IntegerField, OuterRef, QuerySet, Subquery, When

from common.background.shared_work import remembered
from matches.models import Game, Seat
from matches.play.snapshots import read_snapshot
from matches.replay.leads import leads_of
from matches.shapes import GameLeads
from tournaments.access import games_of
from tournaments.models import Entry, Tournament
from tournaments.running.playoff import final_is_paired
from watch.events import results_key
from watch.limits import reel_places

FINAL, DECIDER, UPSET, COMEBACK, SWING = "final", "decider", "upset", "comeback", "swing"

MOST_GAMES = 6
MOST_OF_A_KIND = 2
GAMES_SEARCHED = 10
FEWEST_ACTIONS = 6
LEAST_RATING_GAP = 50
LEAST_PLACE_GAP = 3
COMEBACK_FROM = 0.35
POINTS_IN_A_GAME = 2
LEAD_IN, LEAD_OUT = 3, 2


class Highlight(NamedTuple):
    game_id: str
    kind: str
    figures: dict[str, int]
    """What earned it: `rating_gap`, `place_gap`, or in percent, `lowest` or `swing`."""
    scenes: list[list[int]]
    """The first and last count of actions of each."""
    turning_points: list[int]
    shares: list[float]
    """Seat 0's, by count of actions."""


def highlights_of(tournament: Tournament) -> list[Highlight]:
    """The champion's last win comes last. Refused while another event's are being picked."""

    def picked() -> list[dict[str, Any]]:
        with reel_places.one():
            return [each._asdict() for each in _pick(tournament)]

    kept = remembered(f"highlights:{results_key(tournament)}", picked)
    return [Highlight(**each) for each in kept]


def scenes_around(points: Sequence[int], actions: int) -> list[list[int]]:
    """Scenes that would touch become one."""
    scenes: list[list[int]] = []
    for point in sorted(points):
        first, last = max(0, point - LEAD_IN), min(actions, point + LEAD_OUT)
        if scenes and first <= scenes[-1][1] + 1:
            scenes[-1][1] = last
        else:
            scenes.append([first, last])
    return scenes


class _Judged(NamedTuple):
    game_id: str
    series_id: str
    leads: GameLeads
    winner: int
    """A seat."""

    @property
    def lowest(self) -> float:
        return min(shares[self.winner] for shares in self.leads["shares"])

    @property
    def sharpest(self) -> float:
        return max((point["swing"] for point in self.leads["turningPoints"]), default=0)

    def as_highlight(self, kind: str, **figures: int) -> Highlight:
        """The greatest swings, the winner's before the loser's, and then the ending."""
        actions = len(self.leads["shares"]) - 1
        best = sorted(
            self.leads["turningPoints"], key=lambda p: (p["seat"] != self.winner, -p["swing"])
        )
        points = sorted(point["at"] for point in best[:POINTS_IN_A_GAME])
        scenes = scenes_around([*points, actions], actions)
        shares = [position[0] for position in self.leads["shares"]]
        return Highlight(self.game_id, kind, figures, scenes, points, shares)


def _pick(tournament: Tournament) -> list[Highlight]:
    games = _won_games(tournament)
    latest = games.order_by("-series__pairing__round__number", "series__pairing__board", "-number")
    by_match: dict[str, Highlight] = {}
    if last_win := latest.filter(winner_place=1).first():
        played_in = last_win.series.pairing.round
        is_last = played_in.is_playoff and played_in.number == tournament.rounds_paired
        kind = FINAL if is_last and final_is_paired(tournament) else DECIDER
        by_match[last_win.series_id] = _judge(last_win.pk).as_highlight(kind)
    for _ in range(MOST_OF_A_KIND):
        if upset := _greatest_upset(games.exclude(series__in=list(by_match))):
            game, figures = upset
            by_match[game.series_id] = _judge(game.pk).as_highlight(UPSET, **figures)
    others = latest.exclude(series__in=list(by_match)).values_list("pk", flat=True)
    judged = [_judge(game_id) for game_id in others[:GAMES_SEARCHED]]
    with_comebacks = len(by_match) + MOST_OF_A_KIND
    for each in sorted(judged, key=lambda each: each.lowest):
        if each.lowest <= COMEBACK_FROM and len(by_match) < with_comebacks:
            lowest = max(1, round(100 * each.lowest))
            by_match.setdefault(each.series_id, each.as_highlight(COMEBACK, lowest=lowest))
    for each in sorted(judged, key=lambda each: -each.sharpest):
        if each.sharpest and len(by_match) < MOST_GAMES:
            swing = round(100 * each.sharpest)
            by_match.setdefault(each.series_id, each.as_highlight(SWING, swing=swing))
    return list(by_match.values())[::-1]


def _won_games(tournament: Tournament) -> QuerySet[Any]:
    """Those really played, whose results stand. Side 0 of a series is its pairing's `a`."""

    def of_side(field: str, *, winning: bool) -> Case:
        a, b = F(f"series__pairing__a__{field}"), F(f"series__pairing__b__{field}")
        return Case(When(winning_side=0 if winning else 1, then=a), default=b)

    def rating(*, winning: bool) -> Subquery:
        seats = Seat.objects.filter(game=OuterRef("pk"))
        narrow = seats.filter if winning else seats.exclude
        return Subquery(narrow(side=OuterRef("winning_side")).values("rating")[:1], IntegerField())

    return (
        games_of(tournament)
        .filter(
            series__pairing__played=True,
            series__pairing__corrected=False,
            status=Game.Status.FINISHED,
            winning_side__isnull=False,
            action_count__gte=FEWEST_ACTIONS,
        )
        .defer("state")
        .annotate(
            winner_status=of_side("status", winning=True),
            winner_place=of_side("place", winning=True),
            place_gap=of_side("place", winning=True) - of_side("place", winning=False),
            rating_gap=rating(winning=False) - rating(winning=True),
        )
        .exclude(winner_status=Entry.Status.DISQUALIFIED)
        .exclude(result__reason="forfeit")
    )


def _greatest_upset(games: QuerySet[Any]) -> tuple[Game, dict[str, int]] | None:
    """By rating; and where ratings tell too little, by where the two finished."""
    for gap, least in (("rating_gap", LEAST_RATING_GAP), ("place_gap", LEAST_PLACE_GAP)):
        if game := games.filter(**{f"{gap}__gte": least}).order_by(f"-{gap}", "pk").first():
            return game, {gap: getattr(game, gap)}
    return None


def _judge(game_id: str) -> _Judged:
    snapshot = read_snapshot(game_id)
    winner = next(seat for seat in snapshot.seats if seat.side == snapshot.game.winning_side)
    return _Judged(game_id, snapshot.series.pk, leads_of(snapshot), winner.number)
