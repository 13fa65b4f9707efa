"""What is next for an entrant who is in a running event."""

from datetime import timedelta

from django.utils.translation import gettext as _

from matches.models import Seat
from tournaments.formats.elimination import BOARD_FOR_THIRD
from tournaments.models import Entry, Pairing, Tournament
from tournaments.news.item import News, paused
from tournaments.pages.entry_wording import joined
from tournaments.pages.wording import round_name
from tournaments.rules.bracket import bracket_rounds
from tournaments.running.map_bans import maps_on_offer, side_of

# With less than this to spare after a round, there is another only if that round ends early.
LITTLE_TIME = timedelta(seconds=15)
Status = Tournament.Status
Outcome = Pairing.Outcome


def in_running_event(entry: Entry, seats: list[Seat]) -> News:
    event = entry.tournament
    theirs = Pairing.objects.of(entry).select_related("round")
    latest = theirs.order_by("-round__number", "-board").first()
    qualifiers = 0
    if event.phase == Status.PLAYOFF:
        qualifiers = event.entries.filter(seed__isnull=False).count()
    current = latest if latest and latest.round.number == event.rounds_paired else None
    this_round = _name_of(event, current, qualifiers)
    series_id = current and current.series_id
    if seat := next((each for each in seats if each.game.series_id == series_id), None):
        return _playing(event, this_round, seat)
    if out := _out_of_bracket(entry, latest, qualifiers):
        return News("out", out)
    if latest is None and event.rounds_paired and event.system.has_fixed_field:
        return News("out", _("The rounds were drawn without you."))
    if event.status == Status.PAUSED:
        return paused(event)
    if current and current.b_id and not current.result:
        return _about_to_play(entry, current, this_round)
    if event.system.is_continuous:
        return _between_matches(entry, latest)
    if event.phase == Status.PLAYOFF and not entry.seed:
        return News("waiting", _in_reserve(qualifiers), event.next_round_at)
    so_far = _round_so_far(entry, current, has_begun=latest is not None) % {"round": this_round}
    message = joined(so_far, _what_follows(entry, latest, qualifiers))
    if event.round_ends_at:
        message = joined(message, _("This round ends at the latest"))
    return News("waiting", message, event.next_round_at, ends_at=event.round_ends_at)


def _rounds_in_all(event: Tournament, qualifiers: int) -> int:
    return event.table_rounds + bracket_rounds(qualifiers)


def _is_for_third(event: Tournament, pairing: Pairing, qualifiers: int) -> bool:
    is_last = pairing.round.is_playoff and pairing.round.number == _rounds_in_all(event, qualifiers)
    return is_last and pairing.board == BOARD_FOR_THIRD


def _name_of(event: Tournament, pairing: Pairing | None, qualifiers: int) -> str:
    if pairing and _is_for_third(event, pairing, qualifiers):
        return _("Match for third")
    number = pairing.round.number if pairing else event.rounds_paired
    return round_name(event, number, qualifiers, of_all=True)


def _playing(event: Tournament, this_round: str, seat: Seat) -> News:
    is_on = _("%s: your game is on.") % this_round
    if event.system.is_continuous and not event.paused_at:
        counts = _("It counts if it is over")
        return News("playing", joined(is_on, counts), seat=seat, ends_at=event.ends_at)
    if event.round_ends_at and not event.paused_at:
        decides = _("The higher score wins")
        return News("playing", joined(is_on, decides), seat=seat, ends_at=event.round_ends_at)
    return News("playing", is_on, seat=seat)


def _out_of_bracket(entry: Entry, latest: Pairing | None, qualifiers: int) -> str:
    """Empty while they have a match to come, or may have."""
    event = entry.tournament
    if not event.playoff_has_started:
        return ""
    if not entry.seed and event.table_rounds:
        return _("The rounds for the table are over, and you are not in the playoff.")
    if latest and latest.round.is_playoff and latest.result and latest.goes_through != entry.pk:
        if _may_play_for_third(entry, latest, qualifiers):
            return ""
        lost_in = _name_of(event, latest, qualifiers)
        if latest.result == Outcome.DRAW:
            return _("%s: you drew, and the higher seed goes through.") % lost_in
        return _("%s: you lost, and are out.") % lost_in
    if latest is None or latest.round.number != event.rounds_paired:
        return _("The bracket has gone on without you.")
    return ""


def _may_play_for_third(entry: Entry, latest: Pairing, qualifiers: int) -> bool:
    event = entry.tournament
    was_semi_final = latest.round.number == _rounds_in_all(event, qualifiers) - 1
    was_beaten = latest.goes_through not in (None, entry.pk)
    is_to_come = latest.round.number == event.rounds_paired and not event.is_finishing
    has_match = event.system.plays_for_third and qualifiers >= 4
    return has_match and was_semi_final and was_beaten and is_to_come


def _about_to_play(entry: Entry, pairing: Pairing, this_round: str) -> News:
    if pairing.series_id:
        return News("waiting", _("%s: your match is under way.") % this_round)
    if pairing.bans_end_at is None or entry.player.is_agent:
        return News("waiting", _("%s: your game is about to start.") % this_round)
    maps, side = maps_on_offer(entry.tournament), side_of(pairing, entry)
    if side not in pairing.bans:
        asking = _("%s: you may ban a map. Your game starts") % this_round
        return News("waiting", asking, pairing.bans_end_at, maps_to_ban=maps)
    banned = maps.get(pairing.bans[side])
    own = _("You banned %s.") % banned if banned else _("You banned no map.")
    waiting = _("Your opponent is choosing. Your game starts at the latest")
    return News("waiting", joined(own, waiting), ends_at=pairing.bans_end_at)


def _between_matches(entry: Entry, latest: Pairing | None) -> News:
    """In an event with no rounds."""
    event = entry.tournament
    if event.time_is_up:
        return News("waiting", _("Time is up. The places are being settled."))
    if entry.paused:
        resting = _("You are paused, and keep your points. Play on from its page. It ends")
        return News("paused", resting, ends_at=event.ends_at)
    so_far = _round_so_far(entry, latest, has_begun=False) % {"round": _("Last match")}
    waiting = _("You play as soon as an opponent is free. It ends")
    return News("waiting", joined(so_far, waiting), ends_at=event.ends_at)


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
        if pairing.result == Outcome.DRAW and pairing.goes_through == entry.pk:
            return _("%(round)s: you drew, and go through as the higher seed.")
        if pairing.result == Outcome.DRAW:
            return _("%(round)s: you drew, and the higher seed goes through.")
        has_won = pairing.goes_through == entry.pk
        return _("%(round)s: you won.") if has_won else _("%(round)s: you lost.")
    if pairing.b_id is None and entry.tournament.system.bye_is_a_win:
        return _("%(round)s: you have a bye, which counts as a win.")
    if pairing.b_id is None:
        return _("%(round)s: it is your turn to sit out.")
    if pairing.result == Outcome.DRAW:
        return _("%(round)s: you drew.")
    if pairing.result != (Outcome.A_WON if pairing.a_id == entry.pk else Outcome.B_WON):
        return _("%(round)s: you lost.")
    return _("%(round)s: you won.") if pairing.played else _("%(round)s: you won by forfeit.")


def _what_follows(entry: Entry, latest: Pairing | None, qualifiers: int) -> str:
    """With a time set, the sentence is left open for it."""
    event = entry.tournament
    number = event.rounds_paired + 1
    is_last = number > _rounds_in_all(event, qualifiers)
    has_playoff_to_come = event.playoff_size and not qualifiers
    if event.is_finishing or (is_last and not has_playoff_to_come):
        return _("The places are settled when the round ends.")
    if _has_little_time(event):
        return _("Another round follows only if there is time.")
    if is_last:
        return _("When the round ends, the top %d go to the playoff.") % event.playoff_size
    name = round_name(event, number, qualifiers)
    if latest and latest.round.is_playoff and _may_play_for_third(entry, latest, qualifiers):
        name = _("the match for third")
    if event.next_round_at:
        return (_("Next: %s,") if latest else _("You begin in %s,")) % name
    if latest:
        return _("Next: %s, once the other matches have ended.") % name
    return _("You begin in %s, once the matches in play have ended.") % name


def _has_little_time(event: Tournament) -> bool:
    if event.ends_at is None or event.round_ends_at is None:
        return False
    needed = timedelta(seconds=event.shortest_bracket_round if event.playoff_has_started else 0)
    return event.ends_at - event.round_ends_at < LITTLE_TIME + needed
