"""Reading a finished match's log, and a player's recent history. Every query here is bounded."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from statistics import fmean

from django.db.models import Exists, Min, OuterRef, Q

import engine
from accounts.models import Player
from fairplay import rules
from fairplay.models import Showing
from fairplay.rules import Played, Who
from matches.models import Action, DrawOffer, Game, Seat, Series
from matches.play.causes import By, Cause
from ratings.models import Outcome
from ratings.scoring import elo
from ratings.scoring.verdicts import players_by_side, ranks_by_side
from toolkit.refereeing import STRIKES_TO_FORFEIT

SEATS_LOOKED_AT = 100
OUTCOMES_LOOKED_AT = 2000
_IMPOSED = (By.ORGANISER, By.STAFF)


def showings_in(series: Series, games: Sequence[Game]) -> list[Showing]:
    finished = [game for game in games if game.status == Game.Status.FINISHED]
    lapses: defaultdict[tuple[str, int], list[Action]] = defaultdict(list)
    for action in Action.objects.filter(game__in=finished).exclude(kind=Action.Kind.MOVE):
        lapses[action.game_id, action.seat].append(action)
    showings = []
    ranks = ranks_by_side(series, games)
    drew_early = len(set(ranks)) == 1 and _were_drawn_early(finished)
    for side, player in enumerate(players_by_side(games[0])):
        showing = Showing(
            series=series, side=side, player=player, rank=ranks[side], drew_early=drew_early
        )
        seats = [seat for game in finished for seat in game.seats.all() if seat.side == side]
        if showing.rank > 1 and not player.is_bot:
            lost = [seat for seat in seats if seat.game.result["ranks"][seat.number] > 1]
            _read_losses(showing, {seat: lapses[seat.game_id, seat.number] for seat in lost})
        showings.append(showing)
    return showings


def _were_drawn_early(games: Sequence[Game]) -> bool:
    if not games or any(game.result["reason"] != Cause.AGREEMENT for game in games):
        return False
    accepted = DrawOffer.objects.filter(game__in=games, kind=DrawOffer.Kind.ACCEPT)
    return not accepted.filter(turn_number__gt=2 * rules.QUICK_DRAW_TURNS).exists()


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
    if any(e["seat"] == seat.number and e["by"] in _IMPOSED for e in seat.game.endings):
        return False
    resigned = any(action.kind == Action.Kind.RESIGN for action in lapses)
    return resigned and (seat.last_acted_on_turn or 0) <= last_early_turn


def _silence(seat: Seat, lapses: list[Action]) -> list[datetime]:
    """The timeouts that lost it the game: the run that forfeited it, or half of all its actions."""
    if stretch := _one_long_silence(seat, lapses):
        return stretch
    timeouts = [action.at for action in lapses if action.kind == Action.Kind.TIMEOUT]
    # A round's clock may find a no-show before the last strike.
    if Cause.NO_SHOW in _causes(seat) or seat.strikes >= STRIKES_TO_FORFEIT:
        return timeouts[-STRIKES_TO_FORFEIT:]
    if len(timeouts) < STRIKES_TO_FORFEIT:
        return []
    moves = seat.game.actions.filter(seat=seat.number, kind=Action.Kind.MOVE).count()
    return timeouts if len(timeouts) >= moves else []


def _one_long_silence(seat: Seat, lapses: list[Action]) -> list[datetime]:
    """Its start and end, if it cost a claimed win or half a bank. A scramble is no silence."""
    causes = _causes(seat)
    seconds = max((action.seconds or 0 for action in lapses), default=0)
    bank, ran_out = seat.game.series.bank_seconds, causes & {Cause.OUT_OF_TIME, Cause.NO_SHOW}
    if Cause.LEFT in causes or (bank and ran_out and seconds >= bank / 2):
        return [lapses[-1].at - timedelta(seconds=seconds), lapses[-1].at]
    return []


def _causes(seat: Seat) -> set[str]:
    return {ending["cause"] for ending in seat.game.endings if ending["seat"] == seat.number}


def owners_answered(player: Player, start: datetime, end: datetime) -> set[str]:
    """Whose games the player made a move in between those times, practice and levels aside."""
    latest = list(player.seats.order_by("-pk").values_list("pk", flat=True)[:SEATS_LOOKED_AT])
    seats = Seat.objects.filter(
        Q(game__ended_at=None) | Q(game__ended_at__gte=start), pk__in=latest
    ).exclude(game__series__kind__in=Series.PRACTICE_KINDS)
    own = set(seats.values_list("game", "number"))
    moves = Action.objects.filter(
        game__in=[game for game, _seat in own], kind=Action.Kind.MOVE, at__range=(start, end)
    )
    moved = own & set(moves.order_by().values_list("game", "seat").distinct())
    others = Seat.objects.filter(game__in=[game for game, _seat in moved]).exclude(player=player)
    others = others.exclude(player__bot_level__in=engine.LEVELS)
    return {owner or other for other, owner in others.values_list("player", "player__owner")}


def owners_paired(player: Player, history: Sequence[Played]) -> int:
    """How many other owners the server paired in the newest match's pool, since the oldest."""
    own = Outcome.objects.filter(verdict__in=[match.series for match in history])
    since = Outcome.objects.filter(pk__gte=own.aggregate(first=Min("pk"))["first"])
    paired = Outcome.objects.filter(
        pk__in=since.order_by("-pk").values("pk")[:OUTCOMES_LOOKED_AT], rating__pool=history[0].pool
    ).exclude(verdict__series__kind=Series.Kind.CHALLENGE)
    with_levels = Outcome.objects.filter(
        verdict=OuterRef("verdict"), rating__player__bot_level__in=engine.LEVELS
    )
    paired = paired.exclude(Exists(with_levels))
    players = paired.values_list("rating__player", "rating__player__owner").distinct()
    return len({owner or other for other, owner in players} - {player.controller_id})


def history_of(player: Player) -> list[Played]:
    """Ratings are read as they stand now, so a match that has been voided gave nothing."""
    latest = Showing.objects.filter(player=player).select_related("series").order_by("-pk")
    own = list(latest[: rules.MATCHES_REMEMBERED])
    ids = [showing.series_id for showing in own]
    rivals: defaultdict[str, list[Showing]] = defaultdict(list)
    for showing in Showing.objects.filter(series__in=ids).select_related("player"):
        if showing.player != player:
            rivals[showing.series_id].append(showing)
    outcomes = Outcome.objects.filter(verdict__in=ids).select_related("verdict", "rating")
    counted: defaultdict[str, dict[int, Outcome]] = defaultdict(dict)
    for outcome in outcomes:
        if outcome.verdict.counts:
            counted[outcome.verdict_id][outcome.side] = outcome
    return [_played(each, rivals[each.series_id], counted[each.series_id]) for each in own]


def who(player: Player) -> Who:
    return Who(player.pk, player.controller_id)


def _played(own: Showing, rivals: list[Showing], outcomes: dict[int, Outcome]) -> Played:
    outcome = outcomes.get(own.side)
    ratings = [each.before for each in outcomes.values() if each is not outcome]
    named = [rival for rival in rivals if not rival.player.is_bot]
    start, end = own.silent_from, own.silent_until
    return Played(
        series=own.series_id,
        opponents=[who(rival.player) for rival in named],
        beat=[who(rival.player) for rival in named if rival.rank > own.rank],
        lost_to=[who(rival.player) for rival in named if rival.rank < own.rank],
        is_decisive=any(rival.rank != own.rank for rival in rivals),
        gave_up_early=own.gave_up_early,
        drew_early=own.drew_early,
        answered_nobody=own.answered_nobody,
        silence=(start, end) if start and end else None,
        pool=outcome.rating.pool if outcome else "",
        gain=outcome.amount if outcome else 0,
        expected=fmean(elo.expectation(outcome.before, r) for r in ratings) if outcome else 0.5,
        was_chosen=own.series.kind == Series.Kind.CHALLENGE,
        thrown_by=[
            who(rival.player)
            for rival in named
            if rival.rank > own.rank and rival.gave_up_early and not rival.answered_nobody
        ],
    )
