"""Keeps puzzles in stock. Pages only say what is wanted, and the bots' workers dig for it."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet

import engine
from accounts.models import Player
from engine.puzzle.mining import MOST_POSITIONS
from matches.bots import spare_time
from matches.bots.processes import compute
from puzzles import digging, rating
from puzzles.models import Dig, Puzzle
from puzzles.streaks import today

FORMS = tuple(MOST_POSITIONS)
DAILY_KINDS = (
    ("classic", 2),
    ("tactics", 1),
    ("classic", 3),
    ("tactics", 2),
    ("laundry", 2),
    ("classic", 2),
    ("tactics", 2),
)
"""The form and the turns, from Monday on."""
QUICK_KIND = ("classic", 2)
"""For a day that has begun without its puzzle. It is found in a fraction of a second."""
SPARE = 2
"""How many puzzles of a kind to keep ahead of each player."""
MOST_OF_A_KIND = 2_000


def released() -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(Q(day=None) | Q(day__lte=today()))


def in_stock(forms: Iterable[str]) -> QuerySet[Puzzle]:
    """Those that may be dealt: by the latest rules, and never today's or a later day's."""
    latest = [
        Q(form=form, rules_version=engine.games[engine.forms[form].game].version) for form in forms
    ]
    return Puzzle.objects.filter(Q(*latest, _connector=Q.OR), Q(day=None) | Q(day__lt=today()))


def keep_ahead_of(player: Player, their_rating: float, forms: Sequence[str]) -> None:
    kinds = in_stock(forms).values_list("form", "turns")
    stocked, seen = (
        {(form, turns): count for form, turns, count in rows.annotate(count=Count("pk"))}
        for rows in (kinds, kinds.filter(attempts__player=player))
    )
    _want(
        Dig(form=form, turns=turns)
        for turns in rating.turns_that_suit(their_rating)
        for form in forms
        if stocked.get((form, turns), 0) < min(seen.get((form, turns), 0) + SPARE, MOST_OF_A_KIND)
    )


def is_digging(forms: Sequence[str]) -> bool:
    return Dig.objects.filter(form__in=forms, day=None).exists()


def want_tomorrows() -> None:
    """Only once somebody plays, so that a site where nobody does spends next to nothing."""
    day = today() + timedelta(days=1)
    if not Puzzle.objects.filter(day=day).exists():
        form, turns = DAILY_KINDS[day.weekday()]
        _want([Dig(form=form, turns=turns, day=day)])


def _want(digs: Iterable[Dig]) -> None:
    if Dig.objects.bulk_create(digs, ignore_conflicts=True):
        spare_time.wake()


def take_step() -> bool:
    """Today's puzzle comes first. The rest take turns, so a dear one holds up no other."""
    if not Puzzle.objects.filter(day=(day := today())).exists():
        found = compute(digging.dig, *QUICK_KIND, None)
        if isinstance(found, digging.Find):
            store(*QUICK_KIND, found, day)
        return True
    dig = Dig.objects.order_by("steps", "turns", "pk").first()
    if dig is None:
        return False
    found = compute(digging.dig, dig.form, dig.turns, dig.progress)
    unchanged = Dig.objects.filter(pk=dig.pk, steps=dig.steps)
    if not isinstance(found, digging.Find):
        unchanged.update(steps=F("steps") + 1, progress=found)
        return True
    with transaction.atomic():
        if unchanged.delete()[0]:
            store(dig.form, dig.turns, found, dig.day)
    return True


def store(form: str, turns: int, found: digging.Find, day: date | None = None) -> Puzzle:
    """If the day has a puzzle already, this one goes into the common stock."""
    fields = {
        "form": form,
        "rules_version": found.position["rules_version"],
        "turns": turns,
        "position": found.position,
        "script": found.script,
        "rating": rating.first_guess(turns, found.moves_to_an_answer),
    }
    if day:
        puzzle, is_new = Puzzle.objects.get_or_create(day=day, defaults=fields)
        if is_new:
            return puzzle
    return Puzzle.objects.create(**fields)
