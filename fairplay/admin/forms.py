from datetime import UTC, date, datetime, time
from typing import Any

from django import forms
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import Player
from accounts.players import check_name_is_free
from common.staff.admin_tools import ReasonForm
from fairplay.models import Flag, Sanction
from matches.models import Game
from tournaments.models import Entry, Tournament

ENTRIES_OFFERED = 20
LAST_YEAR = 2999
Kind = Sanction.Kind


class EntriesField(forms.ModelMultipleChoiceField[Entry]):
    def label_from_instance(self, obj: Entry) -> str:
        return f"{obj.player.name} · {obj.tournament.name} ({obj.tournament.starts_at:%Y-%m-%d})"


class ConfirmForm(ReasonForm):
    """Offers only what applies to this flag's players."""

    void_evidence = forms.BooleanField(
        label=_("Void the matches in evidence"),
        help_text=_("Both sides' rating changes are reversed, less what resets took back."),
        required=False,
    )
    void_gains = forms.ModelMultipleChoiceField(
        Player.objects.none(),
        label=_("Void every gain of"),
        help_text=_("Since the first match in evidence. Those they beat get their points back."),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    disqualify = EntriesField(
        Entry.objects.none(),
        label=_("Disqualify"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    take_prize = EntriesField(
        Entry.objects.none(),
        label=_("Take back the prize of"),
        help_text=_("Whether it is paid, waiting or yet to be won."),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    suspend = forms.ModelMultipleChoiceField(
        Player.objects.none(),
        label=_("Suspend"),
        help_text=_("They are shown the reason. Their agents stop too, and leave their events."),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    until = forms.DateField(
        label=_("Until"),
        help_text=_("They may play again from the start of this day, in UTC."),
        required=False,
        widget=forms.DateInput({"type": "date"}),
    )

    def __init__(self, flag: Flag, *args: Any) -> None:
        super().__init__(*args)
        self.flag = flag
        suspects = Player.objects.filter(pk__in=[each.pk for each in flag.suspects])
        theirs = Entry.objects.filter(Q(player__in=suspects) | Q(player__owner__in=suspects))
        theirs = theirs.exclude(tournament__status=Tournament.Status.CANCELLED)
        latest = theirs.counted().order_by("-pk").values("pk")[:ENTRIES_OFFERED]
        entries = Entry.objects.filter(pk__in=latest).select_related("player", "tournament")
        offers = {
            "void_gains": suspects,
            "suspend": suspects,
            "disqualify": entries.exclude(status=Entry.Status.DISQUALIFIED),
            "take_prize": entries.filter(prize_withheld=False).exclude(tournament__prizes=[]),
        }
        for name, rows in offers.items():
            field = self.fields[name]
            if rows.exists() and isinstance(field, forms.ModelMultipleChoiceField):
                field.queryset = rows.order_by("-pk")
            else:
                del self.fields[name]

    def clean(self) -> None:
        until: date | None = self.cleaned_data.get("until")
        if not self.cleaned_data.get("suspend"):
            if until:
                self.add_error("suspend", _("Choose whom to suspend, or clear the date."))
        elif not (until and timezone.now().date() < until and until.year <= LAST_YEAR):
            self.add_error("until", _("A suspension needs a date after today."))

    def sanctions(self) -> list[Sanction]:
        chosen = self.cleaned_data
        until = chosen["until"] and datetime.combine(chosen["until"], time.min, UTC)
        voided = [self.flag.player] if chosen["void_evidence"] else []
        return [
            *(Sanction(kind=Kind.VOID_EVIDENCE, player=player) for player in voided),
            *(Sanction(kind=Kind.VOID_GAINS, player=player) for player in chosen["void_gains"]),
            *(
                Sanction(kind=kind, player=entry.player, entry=entry)
                for kind in (Kind.TAKE_PRIZE, Kind.DISQUALIFY)
                for entry in chosen.get(kind, ())
            ),
            *(Sanction(kind=Kind.SUSPEND, player=each, until=until) for each in chosen["suspend"]),
        ]


class RenameForm(ReasonForm):
    name = forms.CharField(label=_("New name"), max_length=names.MAX_CODE_POINTS)
    field_order = ["name", "reason"]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        check_name_is_free(name)
        return name


class SuspectForm(ReasonForm):
    def __init__(self, game: Game, *args: Any) -> None:
        super().__init__(*args)
        seated = Player.objects.filter(pk__in=game.seats.values("player"))
        self.fields["suspect"] = forms.ModelChoiceField(
            seated.exclude(kind=Player.Kind.BOT), label=_("Player"), widget=forms.RadioSelect
        )
