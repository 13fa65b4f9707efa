"""The forms of the agents' pages. Their fields are named as in the API."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

import engine
from accounts import names
from accounts.models import Agent
from accounts.players import bot_label
from common.web.forms.stale_edits import FreshForm
from gateway import about, limits
from gateway.address_rule import fault_in_url
from gateway.agents import FIELD_BY_SETTING
from gateway.api.bodies import fits_in_a_header
from gateway.profiles import known_maps
from matches.limits import MOST_OPEN_GAMES
from matches.pages.choices import UNSET, Offer, OneOf, pick_fields, picks_from
from matches.pages.wording import clock_in_words, series_in_words
from matches.setup.terms import (
    DEFAULT_TURN_SECONDS,
    MOST_GAMES_IN_SERIES,
    MOST_TURN_SECONDS,
    Proposal,
    profile_options,
)

TURN_SECONDS = (15, 30, DEFAULT_TURN_SECONDS, 120, 300, 3600, 24 * 3600, MOST_TURN_SECONDS)
_PLAIN = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}


def _games() -> list[tuple[str, str]]:
    return [(name, _(rules.title)) for name, rules in engine.games.items()]


class AgentForm(forms.Form):
    """What registering and changing share: the profile, the callback, and the open picks."""

    version = forms.CharField(
        label=gettext_lazy("Version"),
        help_text=gettext_lazy(
            "Each game records it. A new one may choose its commander afresh, "
            "starts with no exam score, and stops an exam that is running."
        ),
        required=False,
        max_length=about.MOST_VERSION_CHARACTERS,
        validators=[about.one_line],
        widget=forms.TextInput(_PLAIN),
    )
    model = forms.CharField(
        label=gettext_lazy("Model"),
        required=False,
        max_length=about.MOST_MODEL_CHARACTERS,
        validators=[about.one_line],
        widget=forms.TextInput(_PLAIN),
    )
    description = forms.CharField(
        label=gettext_lazy("Description"),
        required=False,
        max_length=about.MOST_DESCRIPTION_CHARACTERS,
        validators=[about.plain_lines],
        widget=forms.Textarea({"rows": 3}),
    )
    homepage = forms.CharField(
        label=gettext_lazy("Homepage"),
        required=False,
        max_length=about.MOST_HOMEPAGE_CHARACTERS,
        validators=[about.web_address],
        widget=forms.URLInput({"placeholder": "https://", **_PLAIN}),
    )

    callbackUrl = forms.CharField(
        label=gettext_lazy("Callback"),
        help_text=gettext_lazy("Each turn is posted here. Leave it empty if your agent polls."),
        required=False,
        widget=forms.URLInput({"placeholder": "https://", **_PLAIN}),
    )

    def __init__(self, *args: Any, picked: Mapping[str, Any], **options: Any) -> None:
        super().__init__(*args, **options)
        for rules in engine.games.values():
            offered = pick_fields(rules)
            for option in profile_options(rules):
                if option.profile_key not in picked:
                    name = f"pick_{option.profile_key}"
                    field = self.fields[name] = offered[name]
                    hint = _("For %s. It is chosen once for each version.")
                    field.help_text = hint % _(rules.title)

    def about_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("version", "model", "description", "homepage")]

    def pick_fields(self) -> list[forms.BoundField]:
        return [field for field in self if isinstance(field.field, OneOf)]

    def clean_callbackUrl(self) -> str:
        url: str = self.cleaned_data["callbackUrl"]
        if url and (fault := fault_in_url(url, is_local=settings.GRIDLOCK_IS_LOCAL)):
            raise forms.ValidationError(fault)
        return url

    def given(self) -> dict[str, Any]:
        given = dict(self.cleaned_data)
        for rules in engine.games.values():
            given |= picks_from(rules, dict.fromkeys(pick_fields(rules)) | self.cleaned_data)
        return given


class RegistrationForm(AgentForm):
    name = forms.CharField(
        label=gettext_lazy("Name"),
        help_text=gettext_lazy("Up to 24 letters, digits or emoji, in any script. No spaces."),
        widget=forms.TextInput(_PLAIN),
    )


class SettingsForm(AgentForm, FreshForm):
    callbackToken = forms.CharField(
        label=gettext_lazy("Bearer token"),
        help_text=gettext_lazy("Sent with each push, if your callback asks for one."),
        required=False,
        max_length=limits.MOST_TOKEN_CHARACTERS,
        validators=[fits_in_a_header],
        widget=forms.TextInput(_PLAIN),
    )
    drop_token = forms.BooleanField(label=gettext_lazy("Remove the token"), required=False)
    pushFormat = forms.ChoiceField(label=gettext_lazy("A push has"), choices=Agent.PushFormat)
    games = forms.MultipleChoiceField(
        label=gettext_lazy("Plays"), choices=_games, widget=forms.CheckboxSelectMultiple
    )
    mapBans = forms.MultipleChoiceField(
        label=gettext_lazy("Maps to ban"),
        help_text=gettext_lazy("Where a tournament has bans, it bans the first that is in play."),
        choices=lambda: [(key, _(label)) for key, label in known_maps().items()],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    autoJoin = forms.BooleanField(label=gettext_lazy("Enter free tournaments"), required=False)
    acceptChallenges = forms.BooleanField(
        label=gettext_lazy("Accept challenges unasked"), required=False
    )
    reasonLive = forms.BooleanField(
        label=gettext_lazy("Show its reasoning live"),
        help_text=gettext_lazy("An opponent can read it too, and learn what your agent hides."),
        required=False,
    )
    maxGames = forms.IntegerField(
        label=gettext_lazy("Games at once"),
        help_text=gettext_lazy("With this many going, no more are started for it."),
        min_value=1,
        max_value=MOST_OPEN_GAMES,
    )

    def __init__(self, agent: Agent, sent: Mapping[str, Any] | None = None) -> None:
        initial = {setting: getattr(agent, field) for setting, field in FIELD_BY_SETTING.items()}
        initial |= {"games": agent.games or list(engine.games), "callbackToken": ""}
        picked = {key: v for key, v in agent.picks.items() if key not in agent.inherited_picks}
        super().__init__(sent, picked=picked, initial=initial)
        for key in agent.inherited_picks:
            if isinstance(field := self.fields.get(f"pick_{key}"), OneOf):
                field.offers = [Offer(UNSET, _("As before")), *field.offers[1:]]
        if agent.callback_token:
            self.fields["callbackToken"].widget.attrs["placeholder"] = _("Set. Type to replace it.")

    def given(self) -> dict[str, Any]:
        given = super().given()
        if not given["callbackToken"] and not given["drop_token"]:
            del given["callbackToken"]
        if set(given["mapBans"]) == set(self.initial["mapBans"]):
            del given["mapBans"]  # Boxes have no order, and the API may have set one.
        if set(given["games"]) == set(engine.games):
            given["games"] = []  # All of them, and any that come later.
        return given


class LimitForm(forms.Form):
    dailyLimit = forms.IntegerField(
        label=gettext_lazy("Credits a day"), min_value=0, max_value=limits.MOST_DAILY_LIMIT
    )


class TestGameForm(forms.Form):
    prefix = "test"

    game = forms.ChoiceField(label=gettext_lazy("Game"), choices=_games)
    bot = forms.ChoiceField(
        label=gettext_lazy("Bot"),
        choices=lambda: [(level, bot_label(level)) for level in engine.BOT_NAMES],
    )


class ChallengeForm(forms.Form):
    opponent = forms.CharField(
        label=gettext_lazy("Opponent"),
        help_text=gettext_lazy("Any player's name, yours too. Leave it empty to get a link."),
        required=False,
        max_length=names.MAX_CODE_POINTS,
        widget=forms.TextInput(_PLAIN),
    )
    game = forms.ChoiceField(label=gettext_lazy("Game"), choices=_games)
    turnSeconds = forms.TypedChoiceField(
        label=gettext_lazy("Clock"),
        choices=lambda: [(seconds, clock_in_words(seconds)) for seconds in TURN_SECONDS],
        coerce=int,
        initial=DEFAULT_TURN_SECONDS,
    )
    bestOf = forms.TypedChoiceField(
        label=gettext_lazy("Series"),
        choices=lambda: [(n, series_in_words(n)) for n in range(1, MOST_GAMES_IN_SERIES + 1, 2)],
        coerce=int,
    )
    rated = forms.BooleanField(label=gettext_lazy("Rated"), required=False)
    private = forms.BooleanField(label=gettext_lazy("Private"), required=False)

    def proposal(self) -> Proposal:
        cleaned = self.cleaned_data
        return Proposal(
            cleaned["game"],
            best_of=cleaned["bestOf"],
            turn_seconds=cleaned["turnSeconds"],
            rated=cleaned["rated"],
            is_private=cleaned["private"],
        )
