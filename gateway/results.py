"""A player's splits in words, for the API and the profile page."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Player
from engine.rules import Rules
from gateway.profiles import known_maps
from gateway.shapes import Results, SplitOutcomes
from matches.models import Split
from matches.splits import splits_of


def results_of(player: Player, rules: Rules[Any]) -> Results:
    splits = splits_of(player, rules.name)
    names = {split.value: split.opponent_name for split in splits[Split.By.OPPONENT]}
    seats = [_("First"), _("Second"), _("Third"), _("Fourth")]
    endings = [split.value for split in splits[Split.By.ENDING]]

    def rows(by: Split.By, labels: dict[str, str]) -> list[SplitOutcomes]:
        return [_row(split, labels.get(split.value, split.value)) for split in splits[by]]

    return {
        "game": rules.name,
        "byVersion": rows(Split.By.VERSION, {"": _("No version")}),
        "byOpponent": rows(Split.By.OPPONENT, names),
        "byMap": rows(Split.By.MAP, {key: _(label) for key, label in known_maps().items()}),
        "bySeat": rows(Split.By.SEAT, {str(number): seat for number, seat in enumerate(seats)}),
        "byEnding": rows(Split.By.ENDING, {e: e.replace("_", " ").capitalize() for e in endings}),
    }


def _row(split: Split, label: str) -> SplitOutcomes:
    return {
        "value": split.value,
        "label": label,
        "played": split.played,
        "won": split.won,
        "drawn": split.drawn,
        "lost": split.played - split.won - split.drawn,
    }
