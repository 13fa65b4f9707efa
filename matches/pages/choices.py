"""Form fields made from what a game declares, so that no page needs to know the game."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _

from engine.options import Choice, Option
from engine.rules import Rules
from matches.setup.terms import profile_options, read_picks

UNSET = ""


class Offer(NamedTuple):
    key: str
    label: str
    hint: str = ""
    icon: str = ""


class OneOf(forms.ChoiceField):
    """A row of radio buttons, drawn by site/one_of.html."""

    def __init__(self, label: str, offers: Sequence[Offer], initial: str | None = None) -> None:
        super().__init__(
            label=label,
            choices=[(offer.key, offer.label) for offer in offers],
            initial=offers[0].key if initial is None else initial,
            required=all(offer.key != UNSET for offer in offers),
        )
        self.offers = offers


def choice_of(option: Option, value: Any, players: int) -> Choice | None:
    return next((choice for choice in option.choices if choice.value(players) == value), None)


def offered_options(rules: Rules[Any]) -> list[Option]:
    return [option for option in rules.options if option.source == "match" and option.choices]


def option_field(rules: Rules[Any], option: Option) -> OneOf:
    """Its first value stands for "untouched", which leaves the option to the server."""
    players = rules.player_counts[0]
    usual = choice_of(option, option.default(players), players)
    if usual and option.name not in rules.first_game_options:
        offers = [
            offer._replace(key=UNSET) if offer.key == usual.key else offer
            for offer in _offers(option.choices)
        ]
        return OneOf(_(option.label), offers, UNSET)
    eased = choice_of(option, rules.first_game_options.get(option.name), players)
    hint = ""
    if usual and eased:
        hint = _("%(eased)s in your first game against a bot, and otherwise %(usual)s.")
        hint %= {"eased": _(eased.label), "usual": _(usual.label)}
    automatic = _("Automatic %(option)s") % {"option": _(option.label).lower()}
    return OneOf(_(option.label), [Offer(UNSET, automatic, hint), *_offers(option.choices)])


def chosen_value(option: Option, key: str, players: int) -> Any:
    return next(choice.value(players) for choice in option.choices if choice.key == key)


def values_for(rules: Rules[Any], options: Mapping[str, Any]) -> dict[str, str]:
    """What the lobby's option fields hold to ask for these, as far as they can."""
    values = {}
    for option in offered_options(rules):
        if option.name in options:
            choice = choice_of(option, options[option.name], rules.player_counts[0])
            if choice and option_field(rules, option).valid_value(choice.key):
                values[f"option_{option.name}"] = choice.key
    return values


def pick_values(rules: Rules[Any], options: Mapping[str, Any], seat: int) -> dict[str, str]:
    """What a player's own fields hold to pick again what that seat had."""
    return {
        f"pick_{option.profile_key}": choice.key
        for option in profile_options(rules)
        if (choice := choice_of(option, options[option.name][seat], rules.player_counts[0]))
    }


def pick_fields(
    rules: Rules[Any], prefix: str = "pick", standing: Mapping[str, Any] | None = None
) -> dict[str, OneOf]:
    """One player's own options. A pick that already stands can be changed, but not dropped."""
    fields = {}
    for option in profile_options(rules):
        offers = _offers(option.choices)
        picked = choice_of(option, (standing or {}).get(option.profile_key), rules.player_counts[0])
        fields[f"{prefix}_{option.profile_key}"] = (
            OneOf(_(option.label), offers, picked.key)
            if picked
            else OneOf(_(option.label), [Offer(UNSET, _("None")), *offers])
        )
    return fields


def picks_form(
    rules: Rules[Any], request: HttpRequest | None = None, standing: Mapping[str, Any] | None = None
) -> forms.Form:
    """A form of `pick_fields` alone. With a request, it is bound to what that posted."""
    form = forms.Form(request.POST if request else None)
    form.fields.update(pick_fields(rules, standing=standing))
    return form


def picks_from(
    rules: Rules[Any], cleaned: Mapping[str, Any], prefix: str = "pick"
) -> dict[str, Any]:
    given = {
        option.profile_key: chosen_value(option, key, rules.player_counts[0])
        for option in profile_options(rules)
        if (key := cleaned[f"{prefix}_{option.profile_key}"])
    }
    return read_picks(rules, given)


def _offers(choices: Iterable[Choice]) -> list[Offer]:
    return [Offer(each.key, _(each.label), each.hint and _(each.hint)) for each in choices]
