"""Who led a finished game, action by action, and where it turned."""

from common.background.shared_work import remembered
from matches.play.snapshots import Snapshot
from matches.replay.positions import check_is_over, every_position, log_key
from matches.shapes import GameLeads
from toolkit.hindsight import shares_in, turning_points


def leads_of(snapshot: Snapshot) -> GameLeads:
    """Judged with nothing hidden, so it is refused until the game is over."""
    check_is_over(snapshot)

    def judged() -> GameLeads:
        shares = [*map(shares_in, every_position(snapshot))]
        resignations = {
            count for count, action in enumerate(snapshot.record(), 1) if action.get("resign")
        }
        return {"shares": shares, "turningPoints": turning_points(shares, resignations)}

    return remembered(f"leads:{log_key(snapshot.game, snapshot.game.action_count)}", judged)
