"""Works out the endings of stored games from their actions, their strikes and the admin's log."""

from itertools import islice
from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef, Prefetch, Q

BATCH = 500
STRIKES_TO_FORFEIT = 3


def log_past_endings(apps: Any, _schema_editor: Any) -> None:
    action, ending, game, seat, series = (
        apps.get_model("matches", name) for name in ("Action", "Ending", "Game", "Seat", "Series")
    )
    staff_acts = apps.get_model("admin", "LogEntry").objects.filter(
        content_type__app_label="matches", change_message__startswith="Aborted: "
    )
    stopped_by = dict(staff_acts.values_list("object_id", "user"))
    resignations = action.objects.filter(kind="resign")
    own = {"game": OuterRef("game"), "seat": OuterRef("number")}
    seat.objects.filter(Exists(resignations.filter(**own))).update(is_out=True)
    seats = seat.objects.annotate(has_moved=Exists(action.objects.filter(kind="move", **own)))
    games = (
        game.objects.filter(Q(status="aborted") | Exists(resignations.filter(game=OuterRef("pk"))))
        .defer("state")
        .select_related("series")
        .prefetch_related(Prefetch("actions", resignations), Prefetch("seats", seats))
        .iterator(BATCH)
    )
    while batch := list(islice(games, BATCH)):
        rows, called_off = [], []
        for each in batch:
            logged = [ending(game=each, **fields) for fields in _endings_of(each, stopped_by)]
            each.endings = [_as_json(row) for row in logged]
            rows += logged
            if each.status == "aborted" and _is_called_off(each, logged[-1].cause):
                called_off.append(each.series_id)
        ending.objects.bulk_create(rows)
        game.objects.bulk_update(batch, ["endings"])
        series.objects.filter(pk__in=called_off).update(called_off=True)


def _endings_of(game: Any, stopped_by: dict[str, str]) -> list[dict[str, Any]]:
    seats = {seat.number: seat for seat in game.seats.all()}
    endings = [
        {"kind": "resign", "seat": action.seat, "action_count": action.number, "at": action.at}
        | _why_left(game, seats[action.seat], action)
        for action in game.actions.all()
    ]
    if game.status == "aborted":
        abort = {"kind": "abort", "action_count": game.action_count, "at": game.ended_at}
        endings.append(abort | _why_aborted(game, stopped_by.get(game.pk)))
    return endings


def _why_left(game: Any, seat: Any, action: Any) -> dict[str, Any]:
    if seat.strikes >= STRIKES_TO_FORFEIT:
        return {"cause": "out_of_time" if seat.has_moved else "no_show", "by": "clock"}
    if game.result and game.result["reason"] == "forfeit" and action.number == game.action_count:
        return {"cause": "unrecorded"}
    return {"cause": "resigned", "by": "player"}


def _why_aborted(game: Any, staff_id: str | None) -> dict[str, Any]:
    if staff_id:
        return {"cause": "stopped", "by": "staff", "actor_id": staff_id}
    if game.series.kind == "event":
        return {"cause": "cancelled", "by": "organiser"}
    return {"cause": "unrecorded"}


def _is_called_off(game: Any, cause: str) -> bool:
    is_scored = game.series.kind == "event" or (game.series.rated and game.number > 1)
    return cause == "cancelled" or not is_scored


def _as_json(ending: Any) -> dict[str, Any]:
    return {
        "type": ending.kind,
        "seat": ending.seat,
        "cause": ending.cause,
        "by": ending.by or None,
        "actionCount": ending.action_count,
    }


class Migration(migrations.Migration):
    dependencies = [("matches", "0008_endings"), ("admin", "0003_logentry_add_action_flag_choices")]

    # Going back keeps the rows, which are append-only, until the migration before drops them.
    operations = [migrations.RunPython(log_past_endings, migrations.RunPython.noop)]
