"""The few clocks that the pages offer by name. The API takes any other."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from matches.play.time_control import DAY, MINUTE, TimeControl


class NamedClock(NamedTuple):
    key: str
    untranslated_name: str
    control: TimeControl

    @property
    def name(self) -> str:
        return _(self.untranslated_name)


NAMED_CLOCKS = {
    clock.key: clock
    for clock in (
        NamedClock("quick", gettext_noop("Quick"), TimeControl(None, 3 * MINUTE, 3)),
        NamedClock("steady", gettext_noop("Steady"), TimeControl(None, 10 * MINUTE, 10)),
        NamedClock("long", gettext_noop("Long"), TimeControl(None, 30 * MINUTE, 20)),
        NamedClock("minute", gettext_noop("Turn by turn"), TimeControl(MINUTE)),
        NamedClock("daily", gettext_noop("Daily"), TimeControl(DAY)),
        NamedClock("unhurried", gettext_noop("Unhurried"), TimeControl(3 * DAY)),
    )
}
LIVE_CLOCKS = [clock for clock in NAMED_CLOCKS.values() if clock.control.is_live]
SLOW_CLOCKS = [clock for clock in NAMED_CLOCKS.values() if clock.control.is_slow]
USUAL_LIVE_CLOCK = NAMED_CLOCKS["steady"]
USUAL_SLOW_CLOCK = NAMED_CLOCKS["daily"]
