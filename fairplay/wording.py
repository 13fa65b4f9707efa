"""A flag's evidence, and a sanction, each in a sentence."""

from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _

from fairplay.models import Flag, Sanction


def evidence_sentence(flag: Flag) -> str:
    sentences = {
        "owner": _("%(player)s and %(other)s met in a match that counts, and have one owner."),
        "address": _(
            "%(player)s and %(other)s met in a match that counts,"
            " and they or their owners registered from one address."
        ),
        "thrown": _(
            "%(player)s resigned or forfeited %(losses)d of its last %(matches)d decisive matches"
            " before its sixth turn."
        ),
        "losses": _(
            "%(player)s resigned or forfeited %(losses)d matches to %(other)s"
            " before its sixth turn."
        ),
        "team": _(
            "Players of %(player)s resigned or forfeited %(losses)d challenges to %(other)s"
            " before their sixth turn."
        ),
        "gain": _(
            "%(points)d of the %(gained)d points that %(other)s gained in its last %(matches)d"
            " rated matches came from %(player)s."
        ),
        "timeouts": _(
            "%(player)s timed out against %(other)s while it answered others."
            " Matches lost that way: %(matches)d. Others answered in the last hour: %(others)d."
        ),
        "draws": _(
            "%(player)s and %(other)s drew %(matches)d matches by agreeing to a draw in each game"
            " within ten turns each."
        ),
        "staff": _("Staff raised this flag on %(player)s after a player's report."),
    }
    names = {"player": flag.player.name, "other": flag.other.name if flag.other else ""}
    return sentences[flag.finding] % {**flag.figures, **names}


def sanction_sentence(sanction: Sanction) -> str:
    kind = Sanction.Kind
    sentences: dict[str, str] = {
        kind.VOID_EVIDENCE: _("Voided the matches in evidence (%(matches)d)"),
        kind.VOID_GAINS: _("Voided the matches in which %(player)s gained points (%(matches)d)"),
        kind.DISQUALIFY: _("Disqualified %(player)s from %(event)s"),
        kind.TAKE_PRIZE: _("Took back the prize of %(player)s in %(event)s"),
        kind.SUSPEND: _("Suspended %(player)s until %(until)s"),
        kind.RENAME: _("Renamed “%(old)s”, who is now “%(player)s”"),
    }
    return sentences[sanction.kind] % {
        "player": sanction.player.name,
        "matches": len(sanction.series_ids),
        "event": sanction.entry.tournament.name if sanction.entry else _("a tournament"),
        "until": sanction.until and format_date(sanction.until, "j F Y"),
        "old": sanction.old_name,
    }
