"""Rating a finished match, once."""

import hashlib
import json
from collections.abc import Sequence

from django.db import transaction

from accounts.models import Player
from common.db.locks import locked
from matches.models import Action, Game, Series
from ratings.levels import fixed_rating
from ratings.models import Outcome, Rating, Verdict
from ratings.pools import pool_of
from ratings.scoring import elo, intervals, ledger

OPENING_MOVES_EACH = 6
MEETINGS_REMEMBERED = 2
_ACTIONS_READ = 200


@transaction.atomic
def rate_match(series: Series) -> Verdict | None:
    """Safe to run twice. None if the match was never to be rated."""
    if not series.rated:
        return None
    series = locked(Series.objects.filter(pk=series.pk)).get()
    if verdict := Verdict.objects.filter(series=series).first():
        return verdict
    games = games_of(series)
    players = players_by_side(games[0])
    if unrated := _why_unrated(series, games, players):
        return Verdict.objects.create(series=series, unrated=unrated)
    ratings = ledger.lock_ratings_of(players, pool_of(series).key)
    verdict = Verdict(series=series, season_id=ratings[0].season_id, opening=_opening_of(games[0]))
    outcomes = [
        Outcome(
            verdict=verdict,
            side=side,
            rating=rating,
            opponent=ratings[1 - side] if len(ratings) == 2 else None,
            rank=rank,
            **_as_it_stood(rating, games[0], side),
        )
        for side, (rating, rank) in enumerate(
            zip(ratings, ranks_by_side(series, games), strict=True)
        )
    ]
    if _is_a_repeat(verdict.opening, outcomes):
        verdict.unrated = Verdict.Unrated.REPEAT
    verdict.save(force_insert=True)
    if verdict.counts:
        floors = [_league_floor(rating) for rating in ratings]
        ledger.post(verdict, outcomes)
        for outcome, floor in zip(outcomes, floors, strict=True):
            if (league := outcome.rating.league) and league.floor > floor:
                outcome.promoted_to = league.key
    Outcome.objects.bulk_create(outcomes)
    return verdict


def games_of(series: Series) -> list[Game]:
    games = series.games.defer("state").order_by("number")
    return list(games.prefetch_related("seats__player__owner"))


def players_by_side(game: Game) -> list[Player]:
    return [seat.player for seat in sorted(game.seats.all(), key=lambda seat: seat.side)]


def ranks_by_side(series: Series, games: Sequence[Game]) -> list[int]:
    """By games won, and then by places in them. Whoever forfeited the match comes last."""
    finished = [game for game in games if game.status == Game.Status.FINISHED]
    places = [0] * series.players
    for game in finished:
        for seat in game.seats.all():
            places[seat.side] += game.result["ranks"][seat.number]
    winners = [game.winning_side for game in finished]
    marks = [
        (side in series.forfeited_by, -winners.count(side), places[side])
        for side in range(series.players)
    ]
    return [1 + sum(other < mark for other in marks) for mark in marks]


def share_an_owner(players: Sequence[Player]) -> bool:
    return len({player.controller_id for player in players}) < len(players)


def _as_it_stood(rating: Rating, game: Game, side: int) -> dict[str, float]:
    """A level has the rating that its seat showed, even if it has been measured again since."""
    if not rating.player.is_level:
        k = elo.k_factor(rating.matches)
        return {"before": rating.value, "k": k, **rating.estimate._asdict()}
    shown = next(seat.rating for seat in game.seats.all() if seat.side == side)
    fixed = fixed_rating(rating.player, rating.pool) if shown is None else shown
    return {"before": fixed, "k": 0, **intervals.Estimate(fixed, 0)._asdict()}


def _why_unrated(series: Series, games: Sequence[Game], players: Sequence[Player]) -> str:
    first = games[0]
    if first.status != Game.Status.FINISHED:
        return Verdict.Unrated.ABORTED
    nobody_came = (
        len(games) == 1
        and first.result["reason"] in ("forfeit", "time_up")
        and not first.actions.filter(kind=Action.Kind.MOVE).exists()
    )
    if series.no_show or nobody_came:
        return Verdict.Unrated.NO_SHOW
    if any(game.bot_failed for game in games):
        return Verdict.Unrated.BOT_FAILED
    return Verdict.Unrated.ONE_OWNER if share_an_owner(players) else ""


def _opening_of(game: Game) -> str:
    """By seat, since seats that act at once may arrive in either order. Empty if none moved."""
    first_moves = game.actions.filter(kind=Action.Kind.MOVE, number__lte=_ACTIONS_READ)
    by_seat: dict[int, list[object]] = {}
    for seat, move in first_moves.values_list("seat", "move"):
        by_seat.setdefault(seat, []).append(move)
    if not by_seat:
        return ""
    opening = {seat: moves[:OPENING_MOVES_EACH] for seat, moves in by_seat.items()}
    return hashlib.sha256(json.dumps(opening, sort_keys=True).encode()).hexdigest()[:32]


def _is_a_repeat(opening: str, outcomes: Sequence[Outcome]) -> bool:
    if len(outcomes) != 2 or not opening:
        return False
    own, other = outcomes
    meetings = Outcome.objects.filter(rating=own.rating, opponent=other.rating).order_by("-pk")
    earlier = dict(meetings.values_list("verdict", "verdict__opening")[:MEETINGS_REMEMBERED])
    alike = Outcome.objects.filter(verdict__in=[key for key in earlier if earlier[key] == opening])
    same_for_one = alike.filter(rating=own.rating, rank=own.rank).values("verdict")
    return alike.filter(rating=other.rating, rank=other.rank, verdict__in=same_for_one).exists()


def _league_floor(rating: Rating) -> int:
    return rating.league.floor if rating.league else -1
