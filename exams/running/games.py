"""An exam's games: which comes next, starting it, and counting it once it has ended."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from django.db.models import Q

from accounts.players import house_bot
from exams.models import Exam, ExamGame
from exams.totals import Totals, counted_seconds, outcomes_in, summed
from matches.models import Action, Game, Remark, Series
from matches.setup.series import start_series
from matches.setup.terms import Entrant, Proposal, agree_terms, profile_options
from toolkit.commentary import total_usage
from toolkit.exam import TURN_SECONDS, Pair, next_pair


def numbers_left(exam: Exam, games: Sequence[ExamGame]) -> Iterator[int]:
    """In the order in which they are played, so a void game's comes before any new one."""
    taken = {each.number for each in games if not each.is_void}
    return (number for number in range(exam.length) if number not in taken)


def start_game(exam: Exam, number: int, games: Sequence[ExamGame]) -> ExamGame:
    """It is public and has no paid specials, whatever the agent might wish."""
    pair, seat = _pair_of(exam, number, games), number % 2
    own = profile_options(exam.score.pool.rules)
    commander = next((exam.player.agent.picks.get(option.profile_key) for option in own), None)
    options = pair.options(seat, commander)
    picks = {option.profile_key: options.pop(option.name) for option in own}
    level = house_bot(pair.level)
    entrants = [
        Entrant(player, {key: by_seat[at] for key, by_seat in picks.items()})
        for at, player in enumerate([level, exam.player] if seat else [exam.player, level])
    ]
    proposal = Proposal(pair.game, options=options, turn_seconds=TURN_SECONDS)
    started = start_series(
        entrants,
        exam.score.rules_version,
        **agree_terms(proposal, Series.Kind.EXAM),
        exam_id=exam.pk,
        is_demo=exam.player.is_demo,
    )
    return ExamGame.objects.create(
        exam=exam, game=started.game, number=number, level=pair.level, map=options.get("map", "")
    )


def count_ended(exam: Exam, games: Sequence[ExamGame]) -> list[ExamGame]:
    """Gives those that have newly counted. The caller saves the exam."""
    playing = {each.game_id: each for each in games if each.is_playing}
    ended = Game.objects.filter(pk__in=playing).exclude(status=Game.Status.ACTIVE).defer("state")
    counted = []
    for game in ended:
        entry = playing[game.pk]
        entry.result, entry.ending = _result_of(exam, game, entry.seat), game.result["reason"]
        entry.save(update_fields=["result", "ending"])
        exam.revision += 1
        exam.heard_at = max(exam.heard_at, last_move_in(entry) or exam.heard_at)
        if not entry.is_void:
            counted.append(entry)
    if counted:
        exam.played += len(counted)
        added = summed(map(_totals_of, counted))
        exam.totals = summed([exam.totals, added])
        exam.score.totals = summed([exam.score.totals, added])
        exam.score.refit()
        exam.score.save()
    return counted


def last_move_in(entry: ExamGame) -> datetime | None:
    """A turn that it skipped shows that it is still there, as a move does."""
    skipped = Q(kind=Action.Kind.TIMEOUT, seconds__lt=TURN_SECONDS)
    own = Action.objects.filter(game=entry.game_id, seat=entry.seat)
    return own.filter(Q(kind=Action.Kind.MOVE) | skipped).values_list("at", flat=True).last()


def ended_in_silence(entry: ExamGame) -> bool:
    """Whether the agent let its last turn of that game run out."""
    own = Action.objects.filter(game=entry.game_id, seat=entry.seat)
    turns = own.filter(kind__in=[Action.Kind.MOVE, Action.Kind.TIMEOUT])
    return turns.values_list("kind", flat=True).last() == Action.Kind.TIMEOUT


def _pair_of(exam: Exam, number: int, games: Sequence[ExamGame]) -> Pair:
    score, turn = exam.score, exam.first_pair + number // 2
    if begun := next((each for each in games if each.number // 2 == number // 2), None):
        return Pair(score.game, turn, begun.level)
    return next_pair(score.game, turn, outcomes_in(score.totals), score.ratings)


def _result_of(exam: Exam, game: Game, seat: int) -> ExamGame.Result:
    # No player can abort such a game: the house bot failed, or staff stopped it.
    if game.status == Game.Status.ABORTED or not exam.score.is_on_todays_scale:
        return ExamGame.Result.VOID
    if game.winning_side is None:
        return ExamGame.Result.DRAWN
    return ExamGame.Result.WON if game.winning_side == seat else ExamGame.Result.LOST


def _totals_of(entry: ExamGame) -> Totals:
    own = Action.objects.filter(game=entry.game_id, seat=entry.seat)
    actions = list(own.values_list("kind", "seconds", "refusals"))
    times = [seconds or 0 for kind, seconds, _refusals in actions if kind == Action.Kind.MOVE]
    remarks = Remark.objects.filter(seat__game=entry.game_id, seat__number=entry.seat)
    splits = {
        "levels": entry.level,
        "maps": entry.map,
        "seats": str(entry.seat),
        "endings": entry.ending,
    }
    return {
        **{by: {value: {str(entry.result): 1}} for by, value in splits.items() if value},
        "moves": len(times),
        "seconds": counted_seconds(times),
        "refusals": sum(refusals for _kind, _seconds, refusals in actions),
        "timeouts": sum(kind == Action.Kind.TIMEOUT for kind, _seconds, _refusals in actions),
        "usage": dict(total_usage(remarks.values_list("usage", flat=True)) or {}),
    }
