"""The lobby's form: who plays one game, and on what terms."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.forms import BoundField
from django.utils.text import capfirst
from django.utils.translation import gettext as _

import engine
from accounts import names
from accounts.models import Player
from accounts.players import bot_label, find_player, house_bot
from common.errors import Refusal, malformed
from engine.rules import Rules
from matches.pages.choices import (
    UNSET,
    Offer,
    OneOf,
    chosen_value,
    offered_options,
    option_field,
    pick_fields,
    picks_from,
)
from matches.pages.levels import NEWCOMERS_LEVEL, LevelChoice, forms_of
from matches.pages.wording import clock_in_words, control_in_words, series_in_words
from matches.setup.entrants import bot_facing
from matches.setup.named_clocks import (
    LIVE_CLOCKS,
    NAMED_CLOCKS,
    SLOW_CLOCKS,
    USUAL_LIVE_CLOCK,
    USUAL_SLOW_CLOCK,
    NamedClock,
)
from matches.setup.terms import (
    MOST_GAMES_IN_SERIES,
    Entrant,
    Proposal,
    sells_moves,
)

BOTS, FRIEND, DEVICE = "bots", "friend", "device"
PERSON = "person"
NOW, DAYS = "now", "days"


class SetupForm(forms.Form):
    """A field that isn't sent takes its first value, so a game's name alone starts a bot game.

    The page shows only the fields of the chosen `mode`, `pace` and `players`, and ignores the rest.
    Opponents are numbered from 2, as the page shows them; the visitor is player 1.
    """

    def __init__(
        self,
        rules: Rules[Any],
        sent: Mapping[str, Any] | None = None,
        initial: dict[str, Any] | None = None,
        level: str = NEWCOMERS_LEVEL,
    ) -> None:
        self.rules = rules
        fields = {**_match_fields(rules), **pick_fields(rules)}
        for option in offered_options(rules):
            fields[f"option_{option.name}"] = option_field(rules, option)
        for number in _opponent_numbers(max(rules.player_counts)):
            fields |= _opponent_fields(rules, number, level)
        usual = {name: field.initial for name, field in fields.items()}
        super().__init__(None if sent is None else {**usual, **sent}, initial=initial)
        self.fields.update(fields)
        self.invited: list[Player] = []
        """A challenge's named people and bots. Its other seats go to whoever has the link."""

    # For the template.

    def forms_of_game(self) -> dict[str, Mapping[str, str]]:
        return forms_of(self.rules)

    def option_fields(self) -> list[BoundField]:
        return self._starting_with("option_")

    def own_pick_fields(self) -> list[BoundField]:
        return self._starting_with("pick_")

    def opponent_fields(self) -> list[dict[str, Any]]:
        return [
            {
                "number": number,
                "bot": self[f"bot_{number}"],
                "holder": self[f"holder_{number}"],
                "name": self[f"name_{number}"],
                "picks": self._starting_with(f"pick{number}_"),
            }
            for number in _opponent_numbers(max(self.rules.player_counts))
        ]

    def _starting_with(self, prefix: str) -> list[BoundField]:
        return [field for field in self if field.name.startswith(prefix)]

    # For the view, once the form is valid.

    @property
    def is_challenge(self) -> bool:
        return self.cleaned_data.get("mode") == FRIEND

    @property
    def is_listed(self) -> bool:
        return self.is_challenge and bool(self.cleaned_data["listed"])

    @property
    def by_lot(self) -> bool:
        return bool(self.cleaned_data["mode"] == BOTS and self.cleaned_data["order"] == "lot")

    def proposal(self) -> Proposal:
        cleaned, players = self.cleaned_data, int(self.cleaned_data["players"])
        clock = cleaned[f"{cleaned['pace']}_clock" if self.is_challenge else "practice_clock"]
        proposal = Proposal(
            game=self.rules.name,
            players=players,
            options={
                option.name: chosen_value(option, key, players)
                for option in offered_options(self.rules)
                if (key := cleaned[f"option_{option.name}"])
            },
            best_of=int(cleaned["best_of"]),
            wait_for_all=self.is_challenge and cleaned["pace"] == NOW and self._may_seat_a_person(),
            rated=self.is_challenge and cleaned["rated"],
            paid=cleaned.get("paid", False),
            is_private=cleaned["private"],
        )
        return proposal.with_clock(NAMED_CLOCKS[clock].control) if clock else proposal

    def host(self, player: Player) -> Entrant:
        return Entrant(player, picks_from(self.rules, self.cleaned_data))

    def practice_opponents(self, host: Entrant) -> list[Entrant]:
        cleaned = self.cleaned_data
        numbers = _opponent_numbers(int(cleaned["players"]))
        if cleaned["mode"] == DEVICE:
            return [
                Entrant(host.player, picks_from(self.rules, cleaned, f"pick{n}")) for n in numbers
            ]
        return [bot_facing(host, house_bot(cleaned[f"bot_{n}"]), self.rules) for n in numbers]

    def clean(self) -> None:
        if self.errors:
            return
        self._check_options()
        if not self.is_challenge:
            return
        for number in _opponent_numbers(int(self.cleaned_data["players"])):
            holder = self.cleaned_data[f"holder_{number}"]
            if holder != PERSON:
                self.invited.append(house_bot(holder))
            elif name := self.cleaned_data[f"name_{number}"]:
                try:
                    self.invited.append(find_player(name))
                except Refusal as refusal:
                    self.add_error(f"name_{number}", refusal.message)
        if self.cleaned_data["rated"]:
            self._check_may_be_rated()
        if self.is_listed:
            self._check_may_be_listed()

    def check_invited(self, host: Player) -> None:
        """The service refuses this too, but in the words of the API."""
        people = [player for player in self.invited if not player.is_bot]
        if host in people:
            raise malformed(_("That is your own name. To play both sides, choose Pass and play."))
        if len(set(people)) < len(people):
            raise malformed(_("Name each friend only once."))

    def _may_seat_a_person(self) -> bool:
        """Nobody else is worth waiting for."""
        programs = [player for player in self.invited if player.is_agent or player.is_bot]
        return len(programs) < int(self.cleaned_data["players"]) - 1

    def _check_options(self) -> None:
        proposal = self.proposal()
        try:
            engine.new_game(proposal.game, proposal.players, **proposal.options)
        except ValueError as error:
            # The engine starts with the option's key, which means nothing on this page.
            self.add_error(None, capfirst(str(error).split(": ", 1)[-1]))

    def _check_may_be_listed(self) -> None:
        if self.cleaned_data["private"]:
            self.add_error(None, _("A private game is never listed. Untick one of the two."))
        if len(self.invited) == int(self.cleaned_data["players"]) - 1:
            self.add_error(None, _("An open table needs a free seat. Leave a name empty."))

    def _check_may_be_rated(self) -> None:
        if self.cleaned_data["private"]:
            self.add_error(None, _("A private game is never rated. Untick one of the two."))
        if self.cleaned_data.get("paid"):
            self.add_error(None, _("A rated game never has paid specials. Untick one of the two."))
        proposal = self.proposal()
        for option in offered_options(self.rules):
            usual = option.default(proposal.players)
            if not option.allowed_when_rated and proposal.options.get(option.name, usual) != usual:
                message = _("A rated game can't change “%s”. Set it back, or untick Rated.")
                self.add_error(None, message % _(option.label))


def _opponent_numbers(players: int) -> range:
    return range(2, players + 1)


def _match_fields(rules: Rules[Any]) -> dict[str, forms.Field]:
    modes = [
        Offer(BOTS, _("A bot"), icon="bot"),
        Offer(FRIEND, _("A friend"), icon="people"),
        Offer(DEVICE, _("Pass and play"), _("Everyone takes their turn on this device."), "device"),
    ]
    orders = [Offer("lot", _("Drawn by lot")), Offer("host", _("I start"))]
    paces = [
        Offer(NOW, _("Play now"), _("The clock starts once everyone is at the board.")),
        Offer(DAYS, _("Over days"), _("Move when it suits you. The invitation lasts a week.")),
    ]
    clocks = [(clock.key, control_in_words(clock.control)) for clock in NAMED_CLOCKS.values()]
    lengths = [(str(n), series_in_words(n)) for n in range(1, MOST_GAMES_IN_SERIES + 1, 2)]
    fields: dict[str, forms.Field] = {
        "mode": OneOf(_("Against"), modes),
        "players": OneOf(_("Players"), [Offer(str(n), str(n)) for n in rules.player_counts]),
        "order": OneOf(_("Seats"), orders),
        "practice_clock": forms.ChoiceField(
            label=_("Clock"), choices=[(UNSET, clock_in_words(None)), *clocks], required=False
        ),
        "pace": OneOf(_("When"), paces),
        f"{NOW}_clock": _clock_field(LIVE_CLOCKS, USUAL_LIVE_CLOCK),
        f"{DAYS}_clock": _clock_field(SLOW_CLOCKS, USUAL_SLOW_CLOCK),
        "listed": forms.BooleanField(
            label=_("List it as an open table"),
            help_text=_("Anyone can then join, and not only whoever has the link."),
            required=False,
        ),
        "best_of": forms.ChoiceField(label=_("Series"), choices=lengths, initial="1"),
        "rated": forms.BooleanField(
            label=_("Rated"),
            help_text=_("Everyone needs an account, and most options stay as they are."),
            required=False,
        ),
        "private": forms.BooleanField(
            label=_("Private"),
            help_text=_("Only its players can watch it or see that it was played."),
            required=False,
        ),
    }
    if sells_moves(rules):
        fields["paid"] = forms.BooleanField(label=_("Allow paid specials"), required=False)
    return fields


def _clock_field(clocks: Sequence[NamedClock], usual: NamedClock) -> OneOf:
    offers = [Offer(clock.key, clock.name, control_in_words(clock.control)) for clock in clocks]
    return OneOf(_("Clock"), offers, usual.key)


def _opponent_fields(rules: Rules[Any], number: int, level: str) -> dict[str, forms.Field]:
    bots = [Offer(bot, bot_label(bot)) for bot in engine.LEVELS]
    bots += [
        Offer(bot, _("%(level)s bot") % {"level": bot_label(bot)}) for bot in engine.BOT_LEVELS
    ]
    # A challenge is to at least one person.
    holders = [Offer(PERSON, _("A friend")), *(bots if number > 2 else ())]
    seat = _("Player %d") % number
    picks = pick_fields(rules, f"pick{number}")
    for field in picks.values():
        field.label = _("%(player)s: %(option)s") % {"player": seat, "option": field.label}
    return {
        f"bot_{number}": LevelChoice(
            _("Bot %d") % (number - 1) if number > 2 else _("Bot"), rules, level
        ),
        f"holder_{number}": OneOf(seat, holders),
        f"name_{number}": forms.CharField(
            label=_("Their name") if number > 2 else _("Your friend's name"),
            help_text=_("Leave it empty, and you get a link to send."),
            required=False,
            max_length=names.MAX_CODE_POINTS,
            widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
        ),
        **picks,
    }
