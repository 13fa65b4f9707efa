"""The terms of a match, in words."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from matches.models import Terms
from matches.pages.choices import choice_of
from matches.play.time_control import DAY, HOUR, MINUTE, TimeControl
from matches.setup.terms import sells_moves

LONGEST_VALUE = 300


class Term(NamedTuple):
    label: str
    value: str
    hint: str = ""


def duration_in_words(seconds: int) -> str:
    if seconds % DAY == 0:
        return ngettext("%d day", "%d days", seconds // DAY) % (seconds // DAY)
    if seconds % HOUR == 0:
        return ngettext("%d hour", "%d hours", seconds // HOUR) % (seconds // HOUR)
    if seconds % MINUTE == 0:
        return ngettext("%d minute", "%d minutes", seconds // MINUTE) % (seconds // MINUTE)
    return ngettext("%d second", "%d seconds", seconds) % seconds


def clock_in_words(turn_seconds: int | None) -> str:
    if turn_seconds is None:
        return _("No clock")
    return _("%(duration)s a turn") % {"duration": duration_in_words(turn_seconds)}


def control_in_words(control: TimeControl) -> str:
    if control.bank_seconds is None:
        return clock_in_words(control.turn_seconds)
    words = {"bank": duration_in_words(control.bank_seconds)}
    if not control.increment_seconds:
        return _("%(bank)s each") % words
    words["increment"] = duration_in_words(control.increment_seconds)
    return _("%(bank)s each, plus %(increment)s a turn") % words


def series_in_words(best_of: int) -> str:
    return _("One game") if best_of == 1 else _("Best of %d") % best_of


def prices_in_words(prices: Mapping[str, int]) -> str:
    def price(tier: str, credits_each: int) -> str:
        text = ngettext("%(tier)s %(n)d credit", "%(tier)s %(n)d credits", credits_each)
        return text % {"tier": _(tier), "n": credits_each}

    cheapest_first = sorted(prices.items(), key=lambda pair: pair[1])
    return ", ".join(price(*pair) for pair in cheapest_first)


def terms_in_words(terms: Terms) -> list[Term]:
    words = [
        *_options_in_words(terms),
        Term(_("Clock"), control_in_words(terms.time_control)),
        Term(_("Series"), series_in_words(terms.best_of)),
    ]
    if terms.rated:
        words.append(Term(_("Rating"), _("Rated")))
    if terms.is_private:
        words.append(Term(_("Visibility"), _("Private"), _("Only its players can watch.")))
    if terms.prices is not None:
        hint = _("Once your free uses are gone, you may buy more. You are asked every time.")
        value = _("On: %(prices)s") % {"prices": prices_in_words(terms.prices)}
        words.append(Term(_("Paid specials"), value, hint))
    elif sells_moves(terms.rules):
        words.append(Term(_("Paid specials"), _("Off"), _("Nobody can spend credits.")))
    return words


def _options_in_words(terms: Terms) -> Iterator[Term]:
    for option in terms.rules.options:
        if option.source != "match":
            continue
        usual = option.default(terms.players)
        value = terms.options.get(option.name, usual)
        if choice := choice_of(option, value, terms.players):
            yield Term(_(option.label), _(choice.label), choice.hint and _(choice.hint))
        elif value != usual:
            # Only the API can set a value that the lobby doesn't offer.
            yield Term(_(option.label), Truncator(_plainly(value)).chars(LONGEST_VALUE))


def _plainly(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_plainly(each)}" for key, each in value.items())
    return ", ".join(map(_plainly, value)) if isinstance(value, list) else str(value)
