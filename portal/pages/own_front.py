"""What a player's own front page shows. Each part is a fixed number of queries, of bounded size."""

from typing import Any, NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext as _

import engine
from accounts.blocks import kept_from
from accounts.models import Player
from matches.models import Seat
from matches.pages.challenge_rows import own_challenge_rows
from matches.pages.rows import most_pressing_rows
from puzzles.streaks import daily_standing
from tournaments.news.entrants import news_on_page
from tournaments.shapes import FINAL_STATES, EventNews
from wallet.ledger.wallets import wallet_of
from wallet.models import Tariff
from wallet.rewards.daily import daily_status

GAMES_SHOWN = 6
CHALLENGES_SHOWN = 4
CHALLENGES_READ = 20
OPPONENTS_SHOWN = 5
GAMES_LOOKED_BACK = 100


class Opponent(NamedTuple):
    name: str
    game_name: str

    @property
    def game_title(self) -> str:
        return _(engine.games[self.game_name].title)


def going_on(player: Player) -> dict[str, Any]:
    """Games and challenges, which a guest has too."""
    games = most_pressing_rows(player, GAMES_SHOWN + 1)
    challenges = own_challenge_rows(player, CHALLENGES_READ)
    return {
        "awaiting": [row for row in games[:GAMES_SHOWN] if row.needs_player],
        "playing": [row for row in games[:GAMES_SHOWN] if not row.needs_player],
        "challenges": challenges[:CHALLENGES_SHOWN],
        "has_more": len(games) > GAMES_SHOWN or len(challenges) > CHALLENGES_SHOWN,
    }


def of_the_day(request: HttpRequest, person: Player) -> dict[str, Any]:
    return {
        "event": _next_event(news_on_page(request, person)),
        "puzzle": daily_standing(person),
        "reward": daily_status(wallet_of(person), Tariff.current()),
        "opponents": recent_opponents(person),
    }


def recent_opponents(player: Player) -> list[Opponent]:
    """People and agents who can be challenged again, each with the game last played."""
    latest = player.seats.order_by("-pk").values("game")[:GAMES_LOOKED_BACK]
    met = (
        Seat.objects.filter(game__in=latest, player__is_active=True)
        .exclude(player=player)
        .exclude(player__kind=Player.Kind.BOT)
        .exclude(player__in=kept_from(player))
        .exclude(player__owner=None, player__made_for_event__gt="")
    )
    newest_first = met.order_by("-pk").values_list(
        "player", "player__username", "game__series__game_name"
    )
    opponents: dict[str, Opponent] = {}
    for player_id, name, game_name in newest_first:
        opponents.setdefault(player_id, Opponent(name, game_name))
    return list(opponents.values())[:OPPONENTS_SHOWN]


def _next_event(news: list[EventNews]) -> EventNews | None:
    return next((each for each in news if each["state"] not in FINAL_STATES), None)
