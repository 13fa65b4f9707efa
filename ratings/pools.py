"""What there are ratings for. The engine says which forms of a game are rated apart."""

from typing import Any, NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _

import engine
from common.errors import malformed
from engine.rules import Rules
from matches.models import Terms


class Pool(NamedTuple):
    key: str
    """What the API calls `game`."""
    untranslated_title: str
    rules: Rules[Any]
    options: dict[str, Any]

    @property
    def title(self) -> str:
        return _(self.untranslated_title)


POOLS = {
    pool.key: pool
    for rules in engine.games.values()
    for pool in (
        Pool(rules.name, rules.title, rules, {}),
        *(Pool(form.name, form.title, rules, dict(form.options)) for form in rules.rated_apart),
    )
}


def pool_named(key: str | None) -> Pool:
    """With no name, it is the site's default game."""
    key = key or settings.GRIDLOCK_DEFAULT_GAME
    if key not in POOLS:
        raise malformed(_("game: there are ratings for %s.") % ", ".join(POOLS))
    return POOLS[key]


def pool_of(terms: Terms) -> Pool:
    for form in terms.rules.rated_apart:
        if all(terms.options.get(name) == value for name, value in form.options.items()):
            return POOLS[form.name]
    return POOLS[terms.game_name]
