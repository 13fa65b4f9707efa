"""Reading a finished match's log, and a player's recent history. Every query here is bounded."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from django.db.models import Q

from accounts.models import Player
from fairplay import rules
from fairplay.models import Showing
from fairplay.rules import Played, Who
from matches.clocks import STRIKES_TO_FORFEIT
from matches.models import Action, Game, Seat, Series
from ratings.judging import players_by_side, ranks_by_side
from ratings.models import Outcome

SEATS_LOOKED_AT = 100


def showings_in(series: Series, games: Sequence[Game]) -> list[Showing]:
    finished = [game for game in games if game.status == Game.Status.FINISHED]
    lapses: defaultdict[tuple[str, int], list[Action]] = defaultdict(list)
    for action in Action.objects.filter(game__in=finished).exclude(kind=Action.Kind.MOVE):
        lapses[action.game_id, action.seat].append(action)
    showings = []
    ranks = ranks_by_side(series, games)
    for side, player in enumerate(players_by_side(games[0])):
        showing = Showing(series=series, side=side, player=player, rank=ranks[side])
        seats = [seat for game in finished for seat in game.seats.all() if seat.side == side]
        if showing.rank > 1 and not player.is_bot:
            lost = [seat for seat in seats if seat.game.result["ranks"][seat.number] > 1]
            _read_losses(showing, {seat: lapses[seat.game_id, seat.number] for seat in lost})
        showings.append(showing)
    return showings


def _read_losses(showing: Showing, lapses: dict[Seat, list[Action]]) -> None:
    """`lapses` are the timeouts and the resignation of each seat in which the player lost."""
    showing.gave_up_early = bool(lapses) and all(map(_gave_up_early, lapses, lapses.values()))
    silences = [times for seat in lapses if (times := _silence(seat, lapses[seat]))]
    if silences:
        showing.silent_from, showing.silent_until = silences[0][0], silences[-1][-1]
        answered = owners_answered(showing.player, showing.silent_from, showing.silent_until)
        showing.answered_nobody = not answered


def _gave_up_early(seat: Seat, lapses: list[Action]) -> bool:
    """Seats take turns in order, and resigning, or forfeiting, notes the turn that it came in."""
    last_early_turn = rules.EARLY_TURNS * seat.game.series.players + seat.number
    resigned = any(action.kind == Action.Kind.RESIGN for action in lapses)
    return resigned and (seat.last_acted_on_turn or 0) <= last_early_turn


def _silence(seat: Seat, lapses: list[Action]) -> list[datetime]:
    """The timeouts that lost it the game: the run that forfeited it, or half of all its actions."""
    timeouts = [action.at for action in lapses if action.kind == Action.Kind.TIMEOUT]
    if seat.strikes >= STRIKES_TO_FORFEIT:
        return timeouts[-STRIKES_TO_FORFEIT:]
    if len(timeouts) < STRIKES_TO_FORFEIT:
        return []
    moves = seat.game.actions.filter(seat=seat.number, kind=Action.Kind.MOVE).count()
    return timeouts if len(timeouts) >= moves else []


def owners_answered(player: Player, start: datetime, end: datetime) -> set[str]:
    """Whose games the player made a move in between those times, practice aside."""
    latest = list(player.seats.order_by("-pk").values_list("pk", flat=True)[:SEATS_LOOKED_AT])
    seats = Seat.objects.filter(
        Q(game__ended_at=None) | Q(game__ended_at__gte=start), pk__in=latest
    ).exclude(game__series__kind=Series.Kind.PRACTICE)
    own = set(seats.values_list("game", "number"))
    moves = Action.objects.filter(
        game__in=[game for game, _seat in own], kind=Action.Kind.MOVE, at__range=(start, end)
    )
    moved = own & set(moves.order_by().values_list("game", "seat").distinct())
    others = Seat.objects.filter(game__in=[game for game, _seat in moved]).exclude(player=player)
    return {owner or other for other, owner in others.values_list("player", "player__owner")}


def history_of(player: Player) -> list[Played]:
    """Ratings are read as they stand now, so a match that has been voided gave nothing."""
    latest = Showing.objects.filter(player=player).order_by("-pk")
    own = list(latest[: rules.MATCHES_REMEMBERED])
    ids = [showing.series_id for showing in own]
    rivals: defaultdict[str, list[Showing]] = defaultdict(list)
    for showing in Showing.objects.filter(series__in=ids).select_related("player"):
        if showing.player != player:
            rivals[showing.series_id].append(showing)
    outcomes = Outcome.objects.filter(verdict__in=ids).select_related("verdict", "rating")
    counted = {(each.verdict_id, each.side): each for each in outcomes if each.verdict.counts}
    return [
        _played(showing, rivals[showing.series_id], counted.get((showing.series_id, showing.side)))
        for showing in own
    ]


def who(player: Player) -> Who:
    return Who(player.pk, player.controller_id)


def _played(own: Showing, rivals: list[Showing], outcome: Outcome | None) -> Played:
    named = [rival for rival in rivals if not rival.player.is_bot]
    start, end = own.silent_from, own.silent_until
    return Played(
        series=own.series_id,
        opponents=[who(rival.player) for rival in named],
        beat=[who(rival.player) for rival in named if rival.rank > own.rank],
        lost_to=[who(rival.player) for rival in named if rival.rank < own.rank],
        is_decisive=any(rival.rank != own.rank for rival in rivals),
        gave_up_early=own.gave_up_early,
        answered_nobody=own.answered_nobody,
        silence=(start, end) if start and end else None,
        pool=outcome.rating.pool if outcome else "",
        gain=outcome.amount if outcome else 0,
    )
