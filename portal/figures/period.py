"""The dates that the page is about, and reading their sums."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import accumulate

from django.db.models import QuerySet, Sum

from portal.figures.lines import Measure
from portal.models import DailySum

ByDay = Counter[date]


@dataclass(frozen=True)
class Period:
    """Both ends are included. Purchases and ads are either the real ones or the tests."""

    start: date
    end: date
    today: date
    shows_tests: bool

    @property
    def days(self) -> list[date]:
        return [self.start + timedelta(days=n) for n in range((self.end - self.start).days + 1)]

    def sums(self, *measures: Measure, is_test: bool = False) -> QuerySet[DailySum]:
        return DailySum.objects.filter(
            measure__in=measures, is_test=is_test, day__range=(self.start, self.end)
        ).exclude(value=0)

    def chosen(self, *measures: Measure) -> QuerySet[DailySum]:
        return self.sums(*measures, is_test=self.shows_tests)

    def opening(self, measure: Measure, *, is_test: bool = False) -> Counter[str]:
        """By subject, what a measure of change had added up to before the first day."""
        earlier = DailySum.objects.filter(measure=measure, is_test=is_test, day__lt=self.start)
        return Counter(dict(earlier.values_list("subject").annotate(Sum("value"))))

    def running(self, opening: int, changes: ByDay) -> ByDay:
        """The level at the end of each day."""
        levels = list(accumulate((changes[day] for day in self.days), initial=opening))
        return ByDay(dict(zip(self.days, levels[1:], strict=True)))


def by_day(sums: QuerySet[DailySum], field: str) -> defaultdict[str, ByDay]:
    """A series for each value of the field."""
    series: defaultdict[str, ByDay] = defaultdict(ByDay)
    for name, day, value in sums.values_list(field, "day").annotate(total=Sum("value")):
        series[name][day] = value
    return series
