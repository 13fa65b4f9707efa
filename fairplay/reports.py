"""What players tell staff about a game or a name."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.rights import check_may
from common.errors import Refusal, malformed
from common.web import rate_limits
from fairplay.flags import raise_flag
from fairplay.models import MOST_REPORT_CHARACTERS, Flag, Report
from fairplay.rules import Finding
from matches.models import Game

REPORTS = rate_limits.Rate(per_second=1 / 360, burst=10)


def report(reporter: Player, subject: Game | Player, text: str, reason: str = "") -> Report:
    """While a report is open, making it again replaces its words."""
    if len(text) > MOST_REPORT_CHARACTERS:
        raise malformed(_("text: it has at most %d characters.") % MOST_REPORT_CHARACTERS)
    game, player = (subject, None) if isinstance(subject, Game) else (None, subject)
    if reason and game is None:
        raise malformed(_("reason: only the report of a game has one."))
    rate_limits.limit(f"reports:{reporter.controller_id}", REPORTS)
    words = {name: given for name, given in (("text", text), ("reason", reason)) if given}
    return Report.objects.update_or_create(
        words, reporter=reporter, is_open=True, game=game, player=player
    )[0]


def close_report(made: Report, actor: Player, outcome: str) -> None:
    check_may(actor, "fairplay.close_report")
    _close(made, actor, outcome)


def close_reports_of(players: Sequence[Player], outcome: str, actor: Player | None = None) -> None:
    """Those of their names and profiles."""
    still_open = Report.objects.filter(player__in=players, is_open=True)
    still_open.update(is_open=False, closed_by=actor, outcome=outcome)


def _close(made: Report, actor: Player, outcome: str) -> None:
    still_open = Report.objects.filter(pk=made.pk, is_open=True)
    if not still_open.update(is_open=False, closed_by=actor, outcome=outcome):
        raise Refusal(409, "report_closed", _("This report is closed already."))


@transaction.atomic
def flag_from_report(made: Report, suspect: Player, actor: Player, reason: str) -> Flag:
    """Sanctions hang on a flag, so a report that staff believe becomes one."""
    check_may(actor, "fairplay.review_flag")
    if made.game is None or not made.game.seats.filter(player=suspect).exists():
        raise malformed(_("Choose one of the reported game's players."))
    _close(made, actor, reason)
    return raise_flag(Finding("staff", suspect.pk, None, [made.game.series_id]))
