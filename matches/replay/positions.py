"""A game's past, in runs of positions, so that stepping through it seldom replays the log."""

from collections import deque
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, cast

from django.utils.translation import gettext as _

import engine
from common.background.shared_work import remembered, with_rests
from common.errors import Refusal, malformed, not_found
from engine.game import RECENT_MOVES
from matches.models import Game
from matches.play.snapshots import Snapshot
from matches.shapes import RecentAction
from toolkit.endings import with_causes
from toolkit.hindsight import ALL, Position, Viewpoint, position_from

RUN_LENGTH = 32


def viewpoint_in(query: Mapping[str, Any], snapshot: Snapshot) -> Viewpoint:
    """What `?view=` asks for. Anyone may have any view, but only of a game that is over."""
    if not (text := query.get("view")):
        return None
    seats = [str(seat.number) for seat in snapshot.seats]
    if text not in (*seats, ALL):
        raise malformed(_("view: it is “all”, or a seat from 0 to %s.") % seats[-1])
    check_is_over(snapshot)
    return ALL if text == ALL else int(text)


def check_is_over(snapshot: Snapshot) -> None:
    if not snapshot.game.is_over:
        raise Refusal(409, "game_in_progress", _("A game has a replay once it is over."))


def check_has_action(snapshot: Snapshot, count: int) -> None:
    if count > (so_far := snapshot.game.action_count):
        message = _("There is no move %(count)d in this game, which has had %(so_far)d.")
        refusal = not_found(message % {"count": count, "so_far": so_far})
        refusal.way_back = (_("Open the game"), snapshot.game.get_absolute_url())
        raise refusal


def log_key(game: Game, count: int) -> str:
    """Names the game's first `count` actions, for the key of whatever follows from them.

    A restored backup can go on to other actions under the same numbers, but not at the same times.
    """
    at = game.actions.filter(number=count).values_list("at", flat=True).first()
    return f"{game.pk}:{count}:{at.timestamp() if at else ''}"


def every_position(snapshot: Snapshot, through: int | None = None) -> Iterator[engine.Game]:
    """From the opening position on: the nth has had n actions."""
    position = snapshot.opening_position()
    yield position
    for action in with_rests(snapshot.record(through=through)):
        position = position.copy()
        engine.apply_actions(position, [action])
        yield position


def position_after(snapshot: Snapshot, count: int | None) -> engine.Game:
    """None is the present. The past is replayed from the nearest position that is kept."""
    if count is None or count == snapshot.game.action_count:
        return snapshot.position
    check_has_action(snapshot, count)
    start = count - count % RUN_LENGTH
    key = f"position:{log_key(snapshot.game, start)}"
    position = engine.load(remembered(key, lambda: _replayed(snapshot, start).dump()))
    engine.apply_actions(position, snapshot.record(start, count))
    return position


def _replayed(snapshot: Snapshot, count: int) -> engine.Game:
    return deque(every_position(snapshot, count), maxlen=1)[0]


def history_from(snapshot: Snapshot, viewpoint: Viewpoint) -> list[str]:
    count, endings = snapshot.game.action_count, snapshot.game.endings
    if viewpoint != ALL:
        return with_causes(snapshot.position.history(viewpoint), count, endings)

    def worded() -> list[str]:
        return with_causes(_replayed(snapshot, count).revealed_history(), count, endings)

    return remembered(f"history:{log_key(snapshot.game, count)}", worded)


def recent_actions(snapshot: Snapshot, seat: int | None) -> list[RecentAction]:
    """The events of the last few actions, as that seat or a spectator was told them."""
    count = snapshot.game.action_count
    start = max(0, count - RECENT_MOVES)

    def replayed() -> list[RecentAction]:
        position, actions = position_after(snapshot, start).copy(), []
        for number, action in enumerate(snapshot.record(start, count), start + 1):
            engine.apply_actions(position, [action])
            actions.append({"actionCount": number, "events": position.events(seat)})
        return cast("list[RecentAction]", actions)

    return remembered(f"recent:{log_key(snapshot.game, count)}:{seat}", replayed)


def run_holding(snapshot: Snapshot, count: int, viewpoint: Viewpoint) -> list[Position]:
    """The position after `count` actions, and its neighbours. Runs begin at fixed counts."""
    check_has_action(snapshot, count)
    first = count - count % RUN_LENGTH
    end = min(first + RUN_LENGTH, snapshot.game.action_count + 1)

    def replayed() -> list[Position]:
        run = islice(enumerate(every_position(snapshot, end - 1)), first, end)
        positions = [position_from(each, at, viewpoint, snapshot.game.endings) for at, each in run]
        for position in positions if snapshot.game.banks else ():
            position["clocks"] = snapshot.banks_after(position["actionCount"])
        return positions

    return remembered(f"run:{log_key(snapshot.game, end - 1)}:{viewpoint}:{first}", replayed)
