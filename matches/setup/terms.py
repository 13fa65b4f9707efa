"""Checks what a player asks for when setting up a match, and turns it into the engine's options."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.translation import gettext as _

import engine
from accounts.models import Player
from common.errors import malformed
from engine import phrases
from engine.options import Option
from engine.rules import Rules
from matches.models import Terms
from matches.play.time_control import DAY, TimeControl
from wallet.prices import special_prices

DEFAULT_TURN_SECONDS = 60
MOST_TURN_SECONDS = 3 * DAY
MOST_BANK_SECONDS = 14 * DAY
MOST_GAMES_IN_SERIES = 9
_ENGINE_ARGUMENTS = ("seed", "players", "rules_version")


@dataclass(frozen=True)
class Entrant:
    player: Player
    picks: Mapping[str, Any] = field(default_factory=dict)
    """This player's own part of the options, such as a commander."""


@dataclass(frozen=True)
class Proposal:
    game: str
    players: int = 2
    options: Mapping[str, Any] = field(default_factory=dict)
    best_of: int = 1
    turn_seconds: int | None = None
    rated: bool = False
    paid: bool = False
    is_private: bool = False
    bank_seconds: int | None = None
    increment_seconds: int = 0
    wait_for_all: bool = False

    @property
    def time_control(self) -> TimeControl:
        return TimeControl(self.turn_seconds, self.bank_seconds, self.increment_seconds)

    def with_clock(self, control: TimeControl) -> "Proposal":
        return replace(self, **control._asdict())


def agree_terms(proposal: Proposal, kind: Terms.Kind) -> dict[str, Any]:
    """The fields of `Terms`, or a 400 that names what is wrong."""
    rules = rules_named(proposal.game)
    if proposal.rated and proposal.paid:
        raise malformed(_("paid: a rated game never has paid specials."))
    if proposal.rated and proposal.is_private:
        raise malformed(_("visibility: a private game is never rated."))
    if not 1 <= proposal.best_of <= MOST_GAMES_IN_SERIES:
        raise malformed(_("bestOf: a series has 1 to %d games.") % MOST_GAMES_IN_SERIES)
    check_clock(proposal.time_control)
    return {
        "kind": kind,
        "game_name": rules.name,
        "players": proposal.players,
        "options": _match_options(rules, proposal),
        "best_of": proposal.best_of,
        **proposal.time_control._asdict(),
        "wait_for_all": proposal.wait_for_all,
        "rated": proposal.rated,
        "is_private": proposal.is_private,
        "prices": special_prices() if proposal.paid and sells_moves(rules) else None,
    }


def check_clock(control: TimeControl) -> None:
    turn, bank, increment = control
    if turn is not None and bank is not None:
        raise malformed(_("bankSeconds: a bank takes the place of turnSeconds. Send only one."))
    if turn is not None and not 1 <= turn <= MOST_TURN_SECONDS:
        raise malformed(_("turnSeconds: a turn lasts from 1 second to 3 days."))
    if bank is not None and not 1 <= bank <= MOST_BANK_SECONDS:
        raise malformed(_("bankSeconds: a bank holds from 1 second to 14 days."))
    if increment and bank is None:
        raise malformed(_("incrementSeconds: it is added to a bank, so send bankSeconds too."))
    if not 0 <= increment <= MOST_TURN_SECONDS:
        raise malformed(_("incrementSeconds: it is from 0 seconds to 3 days."))


def rules_named(name: str) -> Rules[Any]:
    if name not in engine.games:
        raise malformed(_("game: the games are %s.") % ", ".join(engine.games))
    return engine.games[name]


def read_picks(rules: Rules[Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """What one player chose for themselves, out of a request that may hold anything else too."""
    picks = {}
    for option in profile_options(rules):
        if (value := given.get(option.profile_key)) is None:
            continue
        offered = [choice.value(rules.player_counts[0]) for choice in option.choices]
        if value not in offered:
            names = ", ".join(str(name) for name in offered if name is not None)
            raise malformed(f"{option.profile_key}: " + _("choose one of %s.") % names)
        picks[option.profile_key] = value
    return picks


def sells_moves(rules: Rules[Any]) -> bool:
    return any(option.name == "paid" for option in rules.options)


def profile_options(rules: Rules[Any]) -> list[Option]:
    return [option for option in rules.options if option.source == "profile"]


def first_game_options(terms: Terms, entrants: Sequence[Entrant]) -> dict[str, Any]:
    options = dict(terms.options)
    if terms.prices is not None:
        options["paid"] = True
    for option in profile_options(terms.rules):
        options[option.name] = [entrant.picks.get(option.profile_key) for entrant in entrants]
    return options


def _match_options(rules: Rules[Any], proposal: Proposal) -> dict[str, Any]:
    ours = [option.name for option in rules.options if option.source != "match"]
    for name in (*_ENGINE_ARGUMENTS, *ours):
        if name in proposal.options:
            raise malformed(_("options: the server sets “%s”.") % name)
    try:
        clean = engine.new_game(rules.name, proposal.players, **proposal.options).setup.options
    except ValueError as error:
        raise malformed(phrases.said(error.args[0], _)[:300]) from None
    for option in rules.options if proposal.rated else ():
        if not option.allowed_when_rated and clean[option.name] != option.default(proposal.players):
            raise malformed(_("options: a rated game takes the default “%s”.") % option.name)
    return {name: clean[name] for name in proposal.options}
