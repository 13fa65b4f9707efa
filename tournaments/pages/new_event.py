"""/tournaments/new: a name, a game and how long there is. It suggests the rest."""

from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.credentials.identity import signed_in
from common.errors import Refusal
from matches.pages.choices import UNSET, Offer, OneOf
from matches.pages.wording import control_in_words
from matches.play.time_control import TimeControl
from matches.setup.named_clocks import LIVE_CLOCKS
from tournaments.formats import FORMATS
from tournaments.hosting.bodies import AUDIENCES
from tournaments.hosting.events import host_event, open_events_of
from tournaments.hosting.fit import CLOCKS, GAMES, Fit, best_fit
from tournaments.models import FEWEST_ENTRANTS, MOST_MINUTES, Tournament
from tournaments.pages.wall_clock import WallClockField, moment_in, zone_choices
from tournaments.planning.rights import HOSTS_CAPACITY

Visibility = Tournament.Visibility
BANKS = {clock.key: clock for clock in LIVE_CLOCKS if clock.control.bank_seconds}
CONTROLS = {str(seconds): TimeControl(seconds) for seconds in CLOCKS} | {
    key: clock.control for key, clock in BANKS.items()
}
MORE = ("audience", "best_of", "visibility", "check_in", "map_bans", "starts_at", "time_zone")


class FitForm(forms.Form):
    """All that the suggestion depends on."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        suggested = Offer(UNSET, _("Best fit"))
        formats = [Offer(key, str(each.title), str(each.summary)) for key, each in FORMATS.items()]
        clocks = [Offer(str(each), _("%d s") % each) for each in sorted(CLOCKS)]
        clocks += [Offer(key, c.name, control_in_words(c.control)) for key, c in BANKS.items()]
        lengths = Tournament._meta.get_field("best_of").choices or ()
        self.fields |= {
            "game": OneOf(_("Game"), [Offer(key, _(each.title)) for key, each in GAMES.items()]),
            "minutes": forms.IntegerField(
                label=_("Minutes you have"),
                min_value=1,
                max_value=MOST_MINUTES,
                initial=60,
                required=False,
                help_text=_("From the start. Leave it empty for no limit."),
            ),
            "entrants": forms.IntegerField(
                label=_("Players you expect"),
                min_value=FEWEST_ENTRANTS,
                max_value=HOSTS_CAPACITY,
                initial=24,
                help_text=_("A guess will do. Up to %d can join.") % HOSTS_CAPACITY,
            ),
            "format": OneOf(_("Format"), [suggested, *formats]),
            "clock": OneOf(_("Time for a turn, or for the game"), [suggested, *clocks]),
            "best_of": OneOf(_("A match is"), [Offer(str(n), str(words)) for n, words in lengths]),
        }

    def fit(self) -> Fit:
        given = self.cleaned_data
        return best_fit(
            given["game"],
            given["entrants"],
            given["minutes"],
            format_name=given["format"],
            control=CONTROLS.get(given["clock"]),
            best_of=int(given["best_of"]),
        )


class EventForm(FitForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        private = _("Only you, its players, whoever has your viewing link and our staff see it.")
        public = _("Anybody can watch it and see the names. Entering still takes the code.")
        self.fields |= {
            "name": forms.CharField(label=_("Name"), max_length=80),
            "audience": OneOf(
                _("Who may enter"), [Offer(a.value, str(a.label)) for a in AUDIENCES]
            ),
            "visibility": OneOf(
                _("Who may see it"),
                [
                    Offer(Visibility.PRIVATE.value, _("Private"), private),
                    Offer(Visibility.PUBLIC.value, _("Public"), public),
                ],
            ),
            "check_in": forms.BooleanField(
                label=_("Pair only those who check in before the start"), required=False
            ),
            "map_bans": forms.BooleanField(
                label=_("In a game with maps, each side bans one before a match"), required=False
            ),
            "starts_at": WallClockField(
                label=_("Starts"),
                required=False,
                help_text=_("Leave it empty to start it yourself, when everybody is in."),
            ),
            "time_zone": forms.ChoiceField(label=_("Time zone"), choices=zone_choices),
        }

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if given.get("starts_at") and "time_zone" in given:
            try:
                given["starts_at"] = moment_in(ZoneInfo(given["time_zone"]), given["starts_at"])
            except forms.ValidationError as error:
                self.add_error("starts_at", error)
        return given

    def plan(self) -> dict[str, Any]:
        fit = self.fit()
        return {name: self.cleaned_data[name] for name in ("name", "minutes", *MORE)} | {
            "game_name": fit.game_name,
            "format": fit.system.name,
            **{name: value for name, value in fit.control._asdict().items() if value},
            "best_of": fit.best_of,
        }


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def new_event_page(request: HttpRequest) -> HttpResponse:
    """As the form changes, the page asks again for the suggestion alone."""
    if "X-Suggestion" in request.headers:
        return render(request, "tournaments/host/fit.html", _suggestion(FitForm(request.GET)))
    host, status = signed_in(request), 200
    form = EventForm(request.POST if request.method == "POST" else None)
    if form.is_bound:
        status = 400
        try:
            if form.is_valid():
                return redirect("host", host_event(host, **form.plan()).pk)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
            status = refusal.status
    context = {
        "form": form,
        "shows_more": form.is_bound and not set(MORE).isdisjoint(form.changed_data),
        "open_events": open_events_of(host).order_by("-created_at"),
        **_suggestion(FitForm({field.name: field.value() for field in form})),
    }
    return render(request, "tournaments/host/new.html", context, status=status)


def games_in_words(fit: Fit) -> str:
    fewest, most = fit.games_each
    if fit.system.is_continuous:
        most = max(most, 1)
        return ngettext("About %d game each", "About %d games each", most) % most
    if fewest == most:
        return ngettext("%d game each", "%d games each", most) % most
    return _("%(fewest)d to %(most)d games each") % {"fewest": fewest, "most": most}


def _suggestion(form: FitForm) -> dict[str, Any]:
    if not form.is_valid():
        field, errors = next(iter(form.errors.items()))
        return {"misfit": f"{form.fields[field].label}: {errors[0]}"}
    try:
        fit = form.fit()
    except Refusal as refusal:
        return {"misfit": refusal.message}
    return {"fit": fit, "games": games_in_words(fit), "clock": control_in_words(fit.control)}
