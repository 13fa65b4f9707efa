"""Before a match each side may ban one map, unseen by the other. Its games take the rest."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import Min, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Refusal, malformed
from tournaments.access import check_may_see
from tournaments.changes import changing, check_is_not_over, wake
from tournaments.models import MAP_OPTION, Entry, Pairing, Tournament
from tournaments.rules.timetable import BAN_SECONDS

FEWEST_MAPS = 3


def maps_on_offer(tournament: Tournament) -> dict[str, str]:
    """Keys and labels: the organiser's maps, or else all that the game has."""
    options = (each for each in tournament.rules.options if each.name == MAP_OPTION)
    known = {choice.key: _(choice.label) for option in options for choice in option.choices}
    return {key: known[key] for key in tournament.maps or known if key in known}


def check_has_maps_to_ban(tournament: Tournament) -> None:
    if tournament.map_bans and len(maps_on_offer(tournament)) < FEWEST_MAPS:
        message = _("Map bans need a game with maps, and at least %d different ones in play.")
        raise malformed(message % FEWEST_MAPS)


def ban_map(tournament_id: str, player: Player, key: str | None) -> None:
    """A key of None bans nothing. A ban can be changed until the match starts."""
    with changing(tournament_id) as tournament:
        check_may_see(player, tournament)
        check_is_not_over(tournament)
        entry = tournament.entries.active().filter(player=player).first()
        if entry is None or (pairing := open_ban_of(entry)) is None:
            raise Refusal(409, "no_ban_open", _("You have no match that is waiting for a ban."))
        if key is not None and key not in (maps := maps_on_offer(tournament)):
            raise malformed(_("map: it is one of %s.") % ", ".join(maps))
        pairing.bans[side_of(pairing, entry)] = key
        pairing.save(update_fields=["bans"])
        wake(tournament)


def open_ban_of(entry: Entry) -> Pairing | None:
    theirs = Pairing.objects.of(entry).filter(series=None, result="")
    return theirs.filter(bans_end_at__isnull=False).first()


def side_of(pairing: Pairing, entry: Entry) -> str:
    return "a" if pairing.a_id == entry.pk else "b"


def ready_to_start(tournament: Tournament, waiting: QuerySet[Pairing]) -> QuerySet[Pairing]:
    """Those with no ban to wait for. It starts the clock of any that have not been asked yet."""
    if not tournament.map_bans:
        return waiting
    now = timezone.now()
    waiting.filter(bans_end_at=None).update(bans_end_at=now + timedelta(seconds=BAN_SECONDS))
    a_is_done = Q(bans__has_key="a") | ~Q(a__player__kind__in=Player.HUMAN_KINDS)
    b_is_done = Q(bans__has_key="b") | ~Q(b__player__kind__in=Player.HUMAN_KINDS)
    is_walkover = ~Q(a__status=Entry.Status.ACTIVE) | ~Q(b__status=Entry.Status.ACTIVE)
    return waiting.filter(Q(bans_end_at__lte=now) | (a_is_done & b_is_done) | is_walkover)


def next_deadline(tournament: Tournament) -> datetime | None:
    if not tournament.map_bans or tournament.status not in Tournament.RUNNING:
        return None
    if tournament.system.is_continuous and tournament.time_is_up:
        return None
    waiting = Pairing.objects.filter(round__tournament=tournament, series=None, result="")
    soonest: datetime | None = waiting.aggregate(at=Min("bans_end_at"))["at"]
    return soonest


def terms_after_bans(tournament: Tournament, pairing: Pairing, turn: int) -> dict[str, Any]:
    """Fills in agents' bans, and the caller saves them. `turn` picks the first game's map."""
    if not tournament.map_bans:
        return {}
    maps = list(maps_on_offer(tournament))
    for side, entry in (("a", pairing.a), ("b", pairing.b)):
        if entry and entry.player.is_agent:
            wishes = (key for key in entry.player.agent.map_bans if key in maps)
            pairing.bans.setdefault(side, next(wishes, None))
    rest = [key for key in maps if key not in pairing.bans.values()]
    first = (turn - 1) % len(rest)
    in_turn = [{MAP_OPTION: key} for key in (*rest[first:], *rest[:first])]
    return {"options_in_turn": in_turn}
