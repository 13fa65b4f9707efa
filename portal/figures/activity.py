"""Who made a move on which day. It is read from the games' logs, so a move does nothing for it."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import date, timedelta

from django.db.models import F
from django.db.models.functions import TruncDate

from accounts.models import Player
from matches.models import Action
from portal.figures.lines import Line, Measure, Sums, add
from portal.models import ActiveDay

PEOPLE, AGENTS = "people", "agents"
RETURNS_AFTER = (1, 7, 30)


def sum_actions(ids: list[int]) -> None:
    moves = Action.objects.filter(pk__in=ids, kind=Action.Kind.MOVE, game__seats__number=F("seat"))
    seen = defaultdict(set)
    pairs = moves.order_by().values_list("game__seats__player", TruncDate("at")).distinct()
    for player_id, day in pairs:
        seen[player_id].add(day)
    _add_days(seen)


def follow_leavers(ids: set[str]) -> None:
    """A merged player's days become their heir's. A deleted one's stay only in the sums."""
    leavers = Player.objects.filter(pk__in=ids, is_active=False).select_related("merged_into")
    # An heir may have been deleted since, so merges come first.
    for leaver in sorted(leavers, key=lambda each: each.merged_into_id is None):
        days = _days_of([leaver.pk])[leaver.pk]
        ActiveDay.objects.filter(player=leaver).delete()
        if heir := leaver.merged_into:
            add(Sums({line: -value for line, value in _sums(leaver, days).items()}))
            _add_days({heir.pk: days})


def export_active_days(player: Player) -> list[str] | None:
    return sorted(day.isoformat() for day in _days_of([player.pk])[player.pk]) or None


def _add_days(seen: Mapping[str, set[date]]) -> None:
    known = _days_of(seen, among={day for days in seen.values() for day in days})
    news = {pk: new for pk, days in seen.items() if (new := days - known[pk])}
    players = list(Player.objects.filter(pk__in=news).exclude(kind=Player.Kind.BOT))
    before, difference = _days_of([player.pk for player in players]), Sums()
    for player in players:
        difference.subtract(_sums(player, before[player.pk]))
        difference.update(_sums(player, before[player.pk] | news[player.pk]))
    add(difference)
    ActiveDay.objects.bulk_create(
        ActiveDay(player=player, day=day) for player in players for day in news[player.pk]
    )


def _days_of(ids: Collection[str], among: set[date] | None = None) -> Mapping[str, set[date]]:
    rows, days = ActiveDay.objects.filter(player__in=list(ids)), defaultdict(set)
    if among is not None:
        rows = rows.filter(day__in=among)
    for player_id, day in rows.values_list("player", "day"):
        days[player_id].add(day)
    return days


def _sums(player: Player, days: set[date]) -> Sums:
    who = AGENTS if player.is_agent else PEOPLE
    sums = Sums(Line(Measure.ACTIVE, day, who) for day in days)
    if days:
        first = min(days)
        sums[Line(Measure.STARTED, first, who)] = 1
        for wait in RETURNS_AFTER:
            if first + timedelta(days=wait) in days:
                sums[Line(Measure.RETURNED, first, f"{who}:{wait}")] = 1
    return sums
