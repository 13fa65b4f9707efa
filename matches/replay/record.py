from typing import cast

from matches import models
from matches.play.snapshots import Snapshot
from matches.play.turns import players_with_versions, sheet_of
from matches.replay.positions import check_is_over
from toolkit import scoresheet
from toolkit.shapes import Action, Replay


def replay_of(snapshot: Snapshot) -> Replay:
    check_is_over(snapshot)
    remarks = {each.number: each for each in models.Remark.objects.filter(seat__in=snapshot.seats)}
    actions = [_noted(action, remarks.get(action.number)) for action in snapshot.game.actions.all()]
    for action in actions[: snapshot.series.tried_at]:
        action["opening"] = True
    winners = [side for _game_id, side in snapshot.series_games[: snapshot.game.number - 1]]
    score_before = [winners.count(seat.side) for seat in snapshot.seats]
    replay = scoresheet.replay_of(snapshot.position, sheet_of(snapshot), actions, score_before)
    if offers := [each.as_json() for each in snapshot.game.draw_offers.all()]:
        replay["drawOffers"] = offers
    if bank_seconds := snapshot.series.bank_seconds:
        replay["bankSeconds"] = bank_seconds
        replay["incrementSeconds"] = snapshot.series.increment_seconds
    return {**replay, "seats": players_with_versions(snapshot.seats)}


def _noted(action: models.Action, remark: models.Remark | None) -> Action:
    noted = cast("Action", action.as_json())
    if remark and remark.reasoning:
        noted["reasoning"] = remark.reasoning
    if remark and remark.usage:
        noted["usage"] = remark.usage
    if action.refusals:
        noted["refusals"] = action.refusals
    if action.seconds is not None:
        noted["seconds"] = action.seconds
    if action.bank is not None:
        noted["clock"] = action.bank
    return noted
