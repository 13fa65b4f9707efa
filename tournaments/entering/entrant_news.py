"""What is next for one player in each of their events. Every page shows it, and the inbox has it.

It costs one query for a player who is in no running event, and never reads an event's table.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from matches.models import Seat
from tournaments.entering.entries import may_come_back
from tournaments.models import Entry, Pairing, Tournament
from tournaments.pages.entry_wording import as_sentence, fee_in_words, removal_in_words
from tournaments.pages.wording import round_name
from tournaments.rules.bracket import bracket_rounds
from tournaments.shapes import EventNews

MOST_EVENTS = 5
ENDING_IS_NEWS_FOR = timedelta(days=1)
START_IS_NEAR = timedelta(minutes=15)
Status = Tournament.Status


class News(NamedTuple):
    state: str
    message: str
    starts_at: datetime | None = None
    """When the start or the round that the message ends by naming is due."""
    seat: Seat | None = None


def news_for(player: Player) -> list[EventNews]:
    """Running events come first."""
    lately = timezone.now() - ENDING_IS_NEWS_FOR
    # Somebody may first look for a cancelled event on the day for which it was planned.
    is_recent = Q(tournament__ended_at__gt=lately) | Q(tournament__starts_at__gt=lately)
    entries = (
        Entry.objects.filter(Q(tournament__ended_at=None) | is_recent, player=player)
        .exclude(status=Entry.Status.LEFT, barred=False)
        .select_related("tournament")
    )
    shown = sorted(entries, key=_urgency)[:MOST_EVENTS]
    seats = []
    if any(entry.is_active and entry.tournament.is_running for entry in shown):
        seats = list(player.seats.in_play().select_related("game").defer("game__state"))
    return [_as_json(entry, _news_of(entry, seats), seats) for entry in shown]


def _urgency(entry: Entry) -> tuple[bool, datetime]:
    return entry.tournament.is_over or not entry.is_active, entry.tournament.starts_at


def _as_json(entry: Entry, news: News, seats: list[Seat]) -> EventNews:
    seat = news.seat
    is_pressing = news.state in ("starting", "playing", "waiting", "paused")
    # A notice that was put away comes back when it has something else to say.
    notice = f"{entry.pk}-{news.state}-{entry.changed_at.timestamp():.0f}"
    return {
        "tournamentId": entry.tournament_id,
        "name": entry.tournament.name,
        "state": news.state,
        "message": news.message,
        "startsAt": news.starts_at,
        "noticeId": None if is_pressing else notice,
        "game": {
            "gameId": seat.game_id,
            "number": seat.game.number,
            "hasMoved": seat.last_acted_on_turn is not None,
            "otherGameIds": sorted({each.game_id for each in seats} - {seat.game_id}),
        }
        if seat
        else None,
    }


def _news_of(entry: Entry, seats: list[Seat]) -> News:
    event = entry.tournament
    if event.status == Status.CANCELLED:
        why, fee = as_sentence(event.note), fee_in_words(event, entry)
        return News("cancelled", _joined(_("It was cancelled."), why, fee))
    if removal := removal_in_words(entry):
        return News("removed", _joined(_("You are out."), removal))
    if event.is_over:
        own = _final_place(entry)
        return News("finished", _joined(_("It has finished."), as_sentence(event.note), own))
    if not entry.is_active:
        return News("out", _absence(entry))
    if event.is_running:
        return _in_running_event(entry, seats)
    if event.status == Status.PAUSED:
        return _paused(event)
    if event.waits_for_host:
        return News("entered", _("You are in. It starts when the host is ready."))
    is_near = event.starts_at - timezone.now() < START_IS_NEAR
    return News("starting" if is_near else "entered", _("You are in. It starts"), event.starts_at)


def _final_place(entry: Entry) -> str:
    if entry.place:
        return _("Your place: %d.") % entry.place
    if not entry.is_active:
        return _absence(entry)
    return _("You have no place, because both sides lost your playoff match.") if entry.seed else ""


def _absence(entry: Entry) -> str:
    if entry.status == Entry.Status.NO_SHOW:
        why = _("You were withdrawn, because you made no move in your game.")
    else:
        why = _("You are no longer in it.")  # They left, or were taken out while suspended.
    way_back = _("You can come back on its page.") if may_come_back(entry.tournament, entry) else ""
    return _joined(why, way_back)


def _paused(event: Tournament) -> News:
    return News("paused", _joined(_("The organiser has paused it."), as_sentence(event.note)))


def _in_running_event(entry: Entry, seats: list[Seat]) -> News:
    event = entry.tournament
    theirs = Pairing.objects.filter(Q(a=entry) | Q(b=entry)).select_related("round")
    latest = theirs.order_by("-round__number").first()
    in_playoff = event.phase == Status.PLAYOFF
    qualifiers = event.entries.filter(seed__isnull=False).count() if in_playoff else 0
    current = latest if latest and latest.round.number == event.rounds_paired else None
    this_round = round_name(event, event.rounds_paired, qualifiers, of_all=True)
    series_id = current and current.series_id
    if seat := next((each for each in seats if each.game.series_id == series_id), None):
        return News("playing", _("%s: your game is on.") % this_round, seat=seat)
    if event.playoff_has_started and not entry.seed:
        return News("out", _("The rounds are over, and you are not in the playoff."))
    if latest and latest.round.is_playoff and latest.result and latest.goes_through != entry.pk:
        lost_in = round_name(event, latest.round.number, qualifiers)
        if latest.result == Pairing.Outcome.DRAW:
            return News("out", _("%s: you drew, and the higher seed goes through.") % lost_in)
        return News("out", _("%s: you lost, and are out.") % lost_in)
    if event.playoff_has_started and current is None:
        return News("out", _("The playoff has gone on without you."))
    if event.status == Status.PAUSED:
        return _paused(event)
    if in_playoff and not entry.seed:
        return News("waiting", _in_reserve(qualifiers), event.next_round_at)
    if current and current.b_id and not current.result:
        if current.series_id:
            return News("waiting", _("%s: your match is under way.") % this_round)
        return News("waiting", _("%s: your game is about to start.") % this_round)
    so_far = _round_so_far(entry, current, has_begun=latest is not None) % {"round": this_round}
    what_follows = _what_follows(event, qualifiers, has_begun=latest is not None)
    return News("waiting", _joined(so_far, what_follows), event.next_round_at)


def _in_reserve(qualifiers: int) -> str:
    """Until the playoff starts, the next in the table move up. The time ends the sentence."""
    if not qualifiers:
        return _("Too few players are left for a playoff. The places are settled")
    return _("You are outside the playoff, unless somebody drops out before it starts")


def _round_so_far(entry: Entry, pairing: Pairing | None, *, has_begun: bool) -> str:
    if pairing is None:
        return _("You are back in.") if has_begun else _("You are in.")
    if pairing.round.is_playoff:
        if pairing.b_id is None:
            return _("%(round)s: you have no opponent, and go through.")
        if pairing.result == Pairing.Outcome.DRAW:
            return _("%(round)s: you drew, and go through as the higher seed.")
        return _("%(round)s: you won.")
    if pairing.b_id is None:
        return _("%(round)s: you have a bye, which counts as a win.")
    if pairing.result == Pairing.Outcome.DRAW:
        return _("%(round)s: you drew.")
    won = Pairing.Outcome.A_WON if pairing.a_id == entry.pk else Pairing.Outcome.B_WON
    if pairing.result != won:
        return _("%(round)s: you lost.")
    return _("%(round)s: you won.") if pairing.played else _("%(round)s: you won by forfeit.")


def _what_follows(event: Tournament, qualifiers: int, *, has_begun: bool) -> str:
    """With a time set, the sentence is left open for it."""
    number = event.rounds_paired + 1
    if number > event.table_rounds + bracket_rounds(qualifiers):
        if event.playoff_size and not qualifiers:
            return _("When the round ends, the top %d go to the playoff.") % event.playoff_size
        return _("The places are settled when the round ends.")
    name = round_name(event, number, qualifiers)
    if event.next_round_at:
        return (_("Next: %s,") if has_begun else _("You begin in %s,")) % name
    if has_begun:
        return _("Next: %s, once the other matches have ended.") % name
    return _("You begin in %s, once the matches in play have ended.") % name


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
