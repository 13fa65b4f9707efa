"""How long an event could take, as the form shows it."""

from datetime import UTC, datetime, timedelta
from typing import Any

from django import forms
from django.utils.timesince import timesince
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.admin.plan_form import GAMES
from tournaments.formats import FORMATS
from tournaments.hosting.fit import sampled_lengths
from tournaments.models import Tournament
from tournaments.planning.overruns import time_warning
from tournaments.rules.calendar import running_time

BRISK_SECONDS = 3
FIGURES = (
    *("game_name", "capacity", "rounds_wanted", "playoff_size", "best_of"),
    *("turn_seconds", "bank_seconds", "increment_seconds", "break_seconds", "format", "minutes"),
)


class Figures(forms.ModelForm[Tournament]):
    game_name = forms.ChoiceField(choices=[(name, name) for name in GAMES])
    format = forms.ChoiceField(choices=[(name, name) for name in FORMATS])

    class Meta:
        model = Tournament
        fields = FIGURES

    def clean_increment_seconds(self) -> int:
        return self.cleaned_data["increment_seconds"] or 0


def estimate_in_words(event: Tournament) -> str:
    if event.system.is_continuous:
        return _("It lasts its minutes, however many enter.")
    outlook = event.outlook(event.capacity)
    rounds = event.table_rounds or outlook.table_rounds
    turns = max(each.turns for each in sampled_lengths(event.game_name))

    def at(seconds_a_game: int) -> str:
        time = running_time(
            table_rounds=rounds,
            bracket_rounds=outlook.bracket_rounds,
            best_of=event.best_of,
            game=timedelta(seconds=seconds_a_game),
            rest=timedelta(seconds=event.break_seconds),
        )
        start = datetime(2001, 1, 1, tzinfo=UTC)
        return timesince(start, start + max(time, timedelta(minutes=1)))

    in_all = rounds + outlook.bracket_rounds
    longest = event.time_control.longest_game(turns)
    brisk = min(BRISK_SECONDS, max(longest // turns, 1))
    figures: dict[str, Any] = {"entrants": event.capacity, "turns": turns}
    figures["rounds"] = ngettext("%d round", "%d rounds", in_all) % in_all
    figures |= {"slow": at(longest), "fast": at(min(turns * brisk, longest)), "brisk": brisk}
    estimate = (
        _(
            "Up to %(slow)s if every turn uses its whole clock; %(fast)s at %(brisk)d s a turn. "
            "That is for %(entrants)d entrants, %(rounds)s and games of %(turns)d turns."
        )
        % figures
    )
    return f"{estimate} {time_warning(event, event.capacity)}".strip()
