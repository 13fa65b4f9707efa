"""The one form from which an event is made."""

from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

import engine
from common.errors import Refusal
from engine.options import Option
from matches.pages.choices import choice_of, chosen_value, offered_options
from tournaments.admin.fields import FormatSelect, ListField, PrizesField, maps_named
from tournaments.formats import FORMATS, USUAL_FORMAT
from tournaments.models import MAP_OPTION, Tournament
from tournaments.pages.wall_clock import WallClockField, moment_in, wall_clock, zone_choices
from tournaments.planning.plans import PLAN, changeable, check_terms

GAMES = {name: rules for name, rules in engine.games.items() if 2 in rules.player_counts}
OPTIONS: dict[str, tuple[str, Option]] = {
    f"{game}_{option.name}": (game, option)
    for game, rules in GAMES.items()
    for option in offered_options(rules)
}
"""Each game's options have fields of their own, and a script shows those of the chosen game."""
# A start typed as "now" has passed by the time the form is sent.
GRACE = timedelta(minutes=2)


def planned_field(form_field: str) -> str:
    """The part of the plan that a field of the form sets."""
    if form_field not in OPTIONS:
        return form_field
    return "maps" if OPTIONS[form_field][1].name == MAP_OPTION else "options"


def _option_field(game: str, option: Option) -> forms.Field:
    if option.name == MAP_OPTION:
        help_text = _("Used in turn, with commas between. There are: %s.")
        return ListField(
            label=_("Map for each round"),
            required=False,
            help_text=help_text % ", ".join(choice.key for choice in option.choices),
            widget=forms.TextInput({"data-game": game, "class": "vTextField"}),
        )
    usual = choice_of(option, option.default(2), 2)
    return forms.ChoiceField(
        label=_(option.label),
        required=False,
        choices=[
            ("" if choice == usual else choice.key, _(choice.label)) for choice in option.choices
        ]
        + ([] if usual else [("", _("The usual"))]),
        help_text="" if option.allowed_when_rated else _("A rated event keeps the usual one."),
        widget=forms.Select({"data-game": game}),
    )


class PlanForm(forms.ModelForm[Tournament]):
    game_name = forms.ChoiceField(
        label=_("Game"), choices=[(name, _(rules.title)) for name, rules in GAMES.items()]
    )
    audience = forms.ChoiceField(
        label=_("Who may enter"),
        choices=[each for each in Tournament.Audience.choices if each[0] != "bots"],
        initial=Tournament.Audience.BOTH,
        help_text=_("A free event with no code also takes in willing agents when it starts."),
    )
    format = forms.ChoiceField(
        label=_("Format"),
        choices=[(name, each.title) for name, each in FORMATS.items()],
        initial=USUAL_FORMAT,
        required=False,
        widget=FormatSelect,
        help_text=FORMATS[USUAL_FORMAT].summary,
    )
    starts_at = WallClockField(label=_("Starts"))
    opens_at = WallClockField(
        label=_("Entry opens"), required=False, help_text=_("Leave it empty to open at once.")
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=zone_choices,
        help_text=_("Of the times in this form. Players see them in their own."),
    )
    visibility = forms.ChoiceField(
        label=_("Who may see it"),
        choices=Tournament.Visibility.choices,
        required=False,
        help_text=_("A private one is unrated, and is seen by its entrants and by a viewing link."),
    )
    prizes = PrizesField(
        label=_("Prizes"),
        required=False,
        max_length=1000,
        widget=forms.TextInput({"class": "vTextField", "placeholder": "100, 50, 25"}),
        help_text=_("Credits, first prize first. What fees don't cover, a superuser must approve."),
    )

    class Meta:
        model = Tournament
        fields = [name for name in PLAN if name not in ("options", "maps")]
        widgets = {"description": forms.Textarea({"rows": 3, "class": "vLargeTextField"})}
        help_texts = {
            "rounds_wanted": _("Leave it empty to fit the field: 4 for 8 entrants, 11 for 800."),
            "bank_seconds": _("A player's time for a whole game. It replaces the seconds a turn."),
            "increment_seconds": _("Added to a player's bank as they end each turn."),
            "minutes": _("How long it may last, from its start."),
            "entry_code": _("If set, only those who know it can enter."),
            "fee": _("Credits. Fees go into the pot, and prizes come out of it."),
            "check_in": _("It opens 15 minutes before the start. The absent get their fees back."),
            "map_bans": _(
                "Each side bans one before a match, and its games take the rest in turn."
            ),
            "repeats": _("The next one is made when this one starts."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.is_new = self.instance._state.adding
        may_change = PLAN if self.is_new else changeable(self.instance)
        self.fields = {k: f for k, f in self.fields.items() if planned_field(k) in may_change}
        self.plan: dict[str, Any] = {}
        if self.is_new:
            on_the_hour = timezone.now().replace(minute=0, second=0) + timedelta(hours=2)
            self.initial.setdefault("game_name", settings.GRIDLOCK_DEFAULT_GAME)
            self.initial.update(starts_at=wall_clock(on_the_hour, ZoneInfo("UTC")), time_zone="UTC")
        else:
            self._show_as_entered(self.instance)

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        if "starts_at" in self.fields and "time_zone" in cleaned:
            self._clean_times(ZoneInfo(cleaned["time_zone"]))
        game = cleaned.get("game_name", self.instance.game_name)
        self.plan = {name: value for name, value in cleaned.items() if name in PLAN}
        if "rated" in self.fields and game:
            self.plan |= self._options_of(game)
            if not self.errors:
                try:
                    check_terms(Tournament(**{"game_name": game, **self.plan}))
                except Refusal as refusal:
                    raise ValidationError(refusal.message) from None
        return cleaned

    def clean_increment_seconds(self) -> int:
        increment: int = self.cleaned_data["increment_seconds"] or 0
        if increment and not self.cleaned_data.get("bank_seconds"):
            raise ValidationError(_("It is added to a bank, so give the seconds in each bank too."))
        return increment

    def clean_visibility(self) -> str:
        return self.cleaned_data["visibility"] or self.instance.visibility

    def clean_format(self) -> str:
        return str(self.cleaned_data["format"] or self.instance.format)

    def why_fixed(self) -> StrOrPromise:
        if self.instance.is_over:
            return _("The tournament is over.")
        if not self.instance.is_coming:
            return _("The tournament has started.")
        return _("Somebody has entered, which fixes the game, the fee and who may enter or see it.")

    def _show_as_entered(self, event: Tournament) -> None:
        for name in ("starts_at", "opens_at"):
            if moment := getattr(event, name):
                self.initial[name] = wall_clock(moment, ZoneInfo(event.time_zone))
        for name, (game, option) in OPTIONS.items():
            if game == event.game_name and option.name == MAP_OPTION:
                self.initial[name] = event.maps
            elif game == event.game_name and option.name in event.options:
                choice = choice_of(option, event.options[option.name], 2)
                self.initial[name] = choice and choice.key

    def _clean_times(self, zone: ZoneInfo) -> None:
        cleaned = self.cleaned_data
        for name in ("starts_at", "opens_at"):
            try:
                cleaned[name] = self._moment(name, zone)
            except ValidationError as error:
                self.add_error(name, error)
        opens_at, starts_at = cleaned.get("opens_at"), cleaned.get("starts_at")
        is_moved = starts_at != self.instance.starts_at
        if starts_at and is_moved and starts_at < timezone.now() - GRACE:
            self.add_error("starts_at", _("That time has passed. Is the time zone right?"))
        elif opens_at and starts_at and opens_at >= starts_at:
            self.add_error("opens_at", _("Entry must open before the start."))

    def _moment(self, name: str, zone: ZoneInfo) -> datetime | None:
        typed, stored = self.cleaned_data.get(name), getattr(self.instance, name)
        if typed and stored and typed == wall_clock(stored, zone):
            return stored  # type: ignore[no-any-return]
        return moment_in(zone, typed) if typed else None

    def _options_of(self, game: str) -> dict[str, Any]:
        options, maps = {}, []
        for name, (its_game, option) in OPTIONS.items():
            if its_game != game or not (chosen := self.cleaned_data.get(name)):
                continue
            if option.name == MAP_OPTION:
                try:
                    maps = maps_named(option, chosen)
                except ValidationError as error:
                    self.add_error(name, error)
            elif self.cleaned_data["rated"] and not option.allowed_when_rated:
                self.add_error(name, _("Keep the usual one, or make the event unrated."))
            else:
                options[option.name] = chosen_value(option, chosen, 2)
        return {"options": options, "maps": maps}


for _name, (_game, _option) in OPTIONS.items():
    PlanForm.declared_fields[_name] = PlanForm.base_fields[_name] = _option_field(_game, _option)
