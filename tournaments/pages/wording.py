"""An event's plan and progress, in words."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from matches.models import Series
from matches.pages.wording import Term, duration_in_words, terms_in_words
from tournaments.models import Tournament
from tournaments.rules.bracket import bracket_rounds
from tournaments.running.map_bans import maps_on_offer


def stage_name(rounds_left: int) -> str:
    """Of a bracket's round, counting that one among those left."""
    names = {1: _("Final"), 2: _("Semi-finals"), 3: _("Quarter-finals")}
    return names.get(max(rounds_left, 1)) or _("Round of %d") % 2**rounds_left


def progress_in_words(tournament: Tournament) -> str:
    if tournament.status == Tournament.Status.PLAYOFF:
        return str(tournament.system.bracket_title)
    if tournament.status in Tournament.RUNNING and not tournament.system.is_continuous:
        return round_name(tournament, max(tournament.rounds_paired, 1), 0, of_all=True)
    return tournament.get_status_display().capitalize()


def round_name(tournament: Tournament, number: int, qualifiers: int, of_all: bool = False) -> str:
    if tournament.system.is_continuous:
        return str(tournament.system.title)
    if of_all and number <= tournament.table_rounds:
        figures = {"round": number, "rounds": tournament.table_rounds}
        return _("Round %(round)d of %(rounds)d") % figures
    if number <= tournament.table_rounds or not qualifiers:
        return _("Round %d") % number
    return stage_name(tournament.table_rounds + bracket_rounds(qualifiers) - number + 1)


def credits_in_words(amount: int) -> str:
    return ngettext("%d credit", "%d credits", amount) % amount


def map_names(tournament: Tournament) -> list[str]:
    labels = maps_on_offer(tournament)
    return [labels[key] for key in tournament.maps if key in labels]


def plan_in_words(tournament: Tournament) -> Iterator[Term]:
    rounds = tournament.table_rounds or tournament.rounds_wanted
    yield Term(_("Format"), *tournament.system.in_words(rounds, tournament.playoff_size))
    if tournament.minutes:
        by_score = _("A game still going when its round’s time is up goes by its score")
        hint = "" if tournament.system.is_continuous else by_score
        yield Term(_("Length"), duration_in_words(tournament.minutes * 60), hint)
    series = Series(
        game_name=tournament.game_name,
        players=2,
        options=tournament.options,
        best_of=tournament.best_of,
        **tournament.time_control._asdict(),
    )
    for term in terms_in_words(series):
        if term.label == _("Map") and tournament.map_bans:
            in_play = ", ".join(maps_on_offer(tournament).values())
            yield Term(_("Maps"), in_play, _("Each side bans one, and games take the rest in turn"))
        elif maps := term.label == _("Map") and map_names(tournament):
            by_round = "" if tournament.system.is_continuous else _("One for each round, in turn")
            yield Term(_("Maps"), ", ".join(maps), by_round)
        elif term.label != _("Paid specials"):
            yield term._replace(hint="")
    if tournament.break_seconds:
        yield Term(_("Breaks"), duration_in_words(tournament.break_seconds))
    if tournament.check_in:
        yield Term(_("Check-in"), _("Only those who check in are paired"))
    yield Term(_("Rating"), _("Rated") if tournament.rated else _("Unrated"))
    yield Term(_("Open to"), tournament.get_audience_display())
    yield Term(_("Fee"), credits_in_words(tournament.fee) if tournament.fee else _("Free"))
    if tournament.repeats != Tournament.Repeats.NEVER:
        yield Term(_("Repeats"), tournament.get_repeats_display())
    if tournament.organiser:
        yield Term(tournament.organiser_is_called.capitalize(), tournament.organiser.name)
