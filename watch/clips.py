"""Any stretch of a finished game, as a GIF."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from common.errors import malformed
from matches.play.snapshots import Snapshot
from matches.play.turn_forms import whole_number
from matches.replay.positions import (
    check_has_action,
    check_is_over,
    log_key,
    viewpoint_in,
)
from toolkit.hindsight import Viewpoint
from watch import studio
from watch.drawing.clips import Clip, clip_gif
from watch.limits import CLIP_SPEEDS, MOST_CLIP_ACTIONS

USUAL_ACTIONS = 12


class Stretch(NamedTuple):
    first: int
    last: int
    viewpoint: Viewpoint
    frame_ms: int


def stretch_in(query: Mapping[str, Any], snapshot: Snapshot) -> Stretch:
    """From `?from=`, `to=`, `view=` and `speed=`. With none of them, it is the ending."""
    check_is_over(snapshot)
    first, last = whole_number(query, "from"), whole_number(query, "to")
    check_has_action(snapshot, max(first or 0, last or 0))
    if last is None:
        end = snapshot.game.action_count
        last = end if first is None else min(end, first + USUAL_ACTIONS)
    if first is None:
        first = max(0, last - USUAL_ACTIONS)
    if not 0 < last - first <= MOST_CLIP_ACTIONS:
        raise malformed(_("A clip is 1 to %(most)s moves long.") % {"most": MOST_CLIP_ACTIONS})
    if (speed := query.get("speed") or "1") not in CLIP_SPEEDS:
        raise malformed(_("speed: it is one of %s.") % ", ".join(CLIP_SPEEDS))
    return Stretch(first, last, viewpoint_in(query, snapshot), CLIP_SPEEDS[speed])


def clip_of(snapshot: Snapshot, stretch: Stretch, *, asked_from: str) -> bytes:
    names = [seat.player.name for seat in snapshot.seats]
    title = _(snapshot.series.rules.title)

    def job() -> Callable[[], bytes]:
        clip = Clip(
            opening=snapshot.opening_position(),
            actions=snapshot.record(through=stretch.last),
            first=stretch.first,
            viewpoint=stretch.viewpoint,
            frame_ms=stretch.frame_ms,
            names=names,
            title=title,
            logo=studio.logo(),
        )
        return partial(clip_gif, clip)

    subject = (log_key(snapshot.game, stretch.last), stretch, names, title)
    return studio.drawn(studio.CLIP, subject, job, asked_from)
