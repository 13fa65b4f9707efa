"""A round in which nobody plays is more likely a broken network than a room of no-shows."""

from datetime import datetime, timedelta

from django.conf import settings
from django.core.mail import send_mail
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.notices import notify
from matches.models import Action, Ending
from matches.play.causes import By, Cause
from tournaments.changes import log
from tournaments.entering.notices import tell
from tournaments.models import Pairing, Tournament


def somebody_played(round_id: int) -> bool:
    """Whether the round has had a move, a resignation or an agreed draw."""
    moves = Action.objects.filter(game__series__pairing__round=round_id, kind=Action.Kind.MOVE)
    endings = Ending.objects.filter(game__series__pairing__round=round_id)
    return moves.exists() or endings.filter(cause__in=[Cause.RESIGNED, Cause.AGREEMENT]).exists()


def undo_if_idle(tournament: Tournament) -> bool:
    """If the round in play has ended with nobody playing, its boards wait for new matches."""
    current = tournament.rounds.filter(closed_at=None).first()
    if current is None or tournament.system.is_continuous:
        return False
    matches = current.pairings.filter(b__isnull=False)
    if matches.filter(result="").exists() or somebody_played(current.pk):
        return False
    undone = _left_to_the_clock(matches).update(
        series=None, result="", played=False, absence_is_unjudged=False, bans_end_at=None, bans={}
    )
    if undone:
        tournament.round_ends_at = None
        if tournament.ends_at:
            # Like a pause, it was time in which nobody played. So the round has time to be played.
            resumes = tournament.paused_at or timezone.now()
            least = resumes + timedelta(seconds=tournament.shortest_round)
            tournament.ends_at = max(tournament.ends_at, least)
    return bool(undone)


def pause_for_silence(tournament: Tournament, now: datetime) -> None:
    tournament.paused_from, tournament.status = tournament.status, Tournament.Status.PAUSED
    tournament.paused_at, tournament.is_idle = now, True
    tournament.note = _(
        "Nobody made a move in round %(round)d. It will be played again when the %(who)s resumes."
    ) % {"round": tournament.rounds_paired, "who": tournament.organiser_is_called}
    log(tournament, None, _("Paused"), tournament.note)
    tell(tournament.entries.active().select_related("player"), tournament, "tournament_idle")
    _tell_host(tournament)


def _left_to_the_clock(matches: QuerySet[Pairing]) -> QuerySet[Pairing]:
    """A withdrawal, a disqualification or a correction stands."""
    by_somebody = Ending.objects.filter(game__series__pairing__in=matches).exclude(by=By.CLOCK)
    started = matches.filter(series__isnull=False, corrected=False)
    return started.exclude(series__in=by_somebody.values("game__series"))


def _tell_host(tournament: Tournament) -> None:
    if (host := tournament.organiser) is None:
        return
    url = tournament.url
    if not tournament.entries.active().filter(player=host).exists():
        notify([host], "tournament_idle", tournamentId=tournament.pk, url=url)
    if host.email:
        with translation.override(settings.LANGUAGE_CODE):
            subject = settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + _("Your event has paused")
            advice = _(
                "Nobody was withdrawn. Check that your entrants can reach the site, then resume it."
            )
        body = f"{tournament.name}\n\n{tournament.note} {advice}\n\n{url}\n"
        send_mail(subject, body, None, [host.email])
