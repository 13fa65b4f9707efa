"""Lists of games and challenges, for the API and for pages."""

from django.db.models import Prefetch, QuerySet

from accounts.models import Player
from matches.access import games_at, visible_to
from matches.models import Challenge, Game, Seat
from matches.play.turns import players_with_versions
from matches.setup.challenges import open_challenges, with_players
from matches.setup.presence import is_away
from matches.shapes import ChallengeSummary, GameSummary

NEWEST_FIRST = ("created_at", "id")
INBOX_SIZE = 50


def listed_games(viewer: Player | None, *, of: Player | None = None) -> QuerySet[Game]:
    return as_listed(games_at(Seat.objects.all(), of, viewer) if of else visible_to(viewer))


def as_listed(games: QuerySet[Game]) -> QuerySet[Game]:
    """Without their states, and with all that `game_summary` reads."""
    seats = Prefetch("seats", Seat.objects.select_related("player").defer("memo"))
    return games.defer("state").select_related("series").prefetch_related(seats)


def games_in_play(viewer: Player | None, *, of: Player) -> QuerySet[Game]:
    return as_listed(games_at(Seat.objects.in_play(), of, viewer))


def games_awaiting(player: Player) -> tuple[list[Game], list[Game]]:
    """Those in which it is their move, and those whose clock waits for them to come."""
    needed = Seat.objects.needed()
    games = as_listed(games_at(needed, player, player)).order_by("-created_at")[:INBOX_SIZE]
    own = [(game, seat) for game in games for seat in game.seats.all() if seat.player == player]
    to_move = dict.fromkeys(game for game, seat in own if seat.awaited_since)
    return [*to_move], [game for game, seat in own if seat.is_expected]


def listed_challenges(player: Player) -> QuerySet[Challenge]:
    return with_players(open_challenges(player))


def challenges_awaiting(player: Player) -> list[Challenge]:
    unanswered = player.places.filter(accepted=False).values("challenge")
    incoming = listed_challenges(player).filter(pk__in=unanswered)
    return list(incoming.order_by("-created_at")[:INBOX_SIZE])


def game_summary(game: Game) -> GameSummary:
    seats = list(game.seats.all())
    return {
        "gameId": game.pk,
        "game": game.series.game_name,
        "title": game.series.rules.title,
        "status": game.status,
        "players": players_with_versions(seats),
        "toMove": [seat.number for seat in seats if seat.awaited_since],
        "actionCount": game.action_count,
        "timeoutAt": game.deadline,
        "result": game.result,
        "rated": game.series.rated,
        "visibility": game.series.visibility,
        "practice": game.series.is_practice,
        "demo": game.series.is_demo,
        "startedAt": game.created_at,
        "endedAt": game.ended_at,
    }


def challenge_summary(challenge: Challenge, url: str) -> ChallengeSummary:
    return {
        "challengeId": challenge.pk,
        "url": url,
        "status": challenge.status_now,
        "challenger": challenge.challenger.as_json(),
        "game": challenge.game_name,
        "title": challenge.rules.title,
        "players": [
            {**place.player.as_json(), "accepted": place.accepted, "away": is_away(place)}
            if place.player
            else None
            for place in challenge.places.all()
        ],
        "options": challenge.options,
        "rated": challenge.rated,
        "visibility": challenge.visibility,
        "paid": challenge.prices is not None,
        "prices": challenge.prices,
        "bestOf": challenge.best_of,
        "turnSeconds": challenge.turn_seconds,
        "bankSeconds": challenge.bank_seconds,
        "incrementSeconds": challenge.increment_seconds,
        "waitForAll": challenge.wait_for_all,
        "rematch": challenge.rematch_of_id is not None,
        "listed": challenge.is_listed,
        "expiresAt": challenge.expires_at,
        "gameId": challenge.first_game_id,
    }
