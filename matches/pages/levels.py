"""The house levels as opponents: choosing one, and going on to the next."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

import engine
from accounts.models import Player
from accounts.players import bot_label
from engine.rules import Rules
from matches.models import Game, Seat
from matches.pages.choices import Offer, OneOf, pick_values, values_for
from matches.play.snapshots import Snapshot

NEWCOMERS_LEVEL = "level-2"
GAMES_LOOKED_BACK = 50


class RatedLevel(NamedTuple):
    key: str
    label: str
    ratings: dict[str, int]
    """By form."""


class LevelChoice(OneOf):
    """Drawn by matches/level_choice.html, with the ratings of one of the game's forms."""

    def __init__(self, label: str, rules: Rules[Any], initial: str, form: str = "") -> None:
        super().__init__(label, [Offer(bot, bot_label(bot)) for bot in engine.BOT_NAMES], initial)
        self.shown_form = form or rules.name
        by_form = {name: engine.level_ratings(name) for name in forms_of(rules)}
        self.levels = [
            RatedLevel(level, bot_label(level), {name: by_form[name][level] for name in by_form})
            for level in engine.LEVELS
        ]
        self.unrated = [offer for offer in self.offers if offer.key not in engine.LEVELS]


def forms_of(rules: Rules[Any]) -> dict[str, Mapping[str, str]]:
    """Each with the values of the lobby's fields that choose it. The game's own comes first."""
    forms = (form for form in engine.forms.values() if form.game == rules.name)
    return {form.name: values_for(rules, form.options) for form in forms}


def level_above(level: str) -> str | None:
    return dict(zip(engine.LEVELS, engine.LEVELS[1:], strict=False)).get(level)


def level_for(player: Player | None, rules: Rules[Any]) -> str:
    """The one that they last played in this game, or the next one up if they beat it."""
    if player is None:
        return NEWCOMERS_LEVEL
    latest = player.seats.order_by("-pk").values("game")[:GAMES_LOOKED_BACK]
    met = Seat.objects.filter(
        game__in=latest,
        game__status=Game.Status.FINISHED,
        game__series__game_name=rules.name,
        game__series__players=2,
        game__series__tried_from=None,
        player__bot_level__in=engine.LEVELS,
    )
    rows = met.order_by("-game__ended_at").values_list(
        "player__bot_level", "side", "game__winning_side"
    )
    if not (last := rows.first()):
        return NEWCOMERS_LEVEL
    level, side, winner = last
    return (winner not in (None, side) and level_above(level)) or level


def next_level_after(snapshot: Snapshot, viewer: Player | None) -> dict[str, Any] | None:
    """What the game's page offers its player if they win: the same game, one level up."""
    series, rules, seats = snapshot.series, snapshot.series.rules, snapshot.seats
    rivals = [seat.player for seat in seats if seat.player != viewer]
    if len(seats) != 2 or len(rivals) != 1 or series.kind == series.Kind.EVENT:
        return None
    if series.tried_from_id:
        return None  # It may have begun as good as won.
    if not (level := level_above(rivals[0].bot_level)):
        return None
    # A newcomer's first game is eased, and the next is not their first.
    eased = rules.first_game_options
    options = {name: value for name, value in series.options.items() if eased.get(name) != value}
    own = next(seat.number for seat in seats if seat.player == viewer)
    sent = {"game": rules.name, "bot_2": level, "private": "on" if series.is_private else ""}
    return {
        "label": _("Play %(level)s") % {"level": bot_label(level)},
        "fields": sent
        | values_for(rules, options)
        | pick_values(rules, snapshot.position.setup.options, own),
    }
