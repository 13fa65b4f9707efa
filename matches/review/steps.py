"""Reviews go on in the bots' spare time, one search at a time, and by rotation among askers."""

import logging
from concurrent.futures import BrokenExecutor, CancelledError

from django.db import connection
from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from engine.review.findings import Finding, is_suspect, look_at
from matches.bots.processes import compute
from matches.models import Review
from matches.play.snapshots import Snapshot, read_snapshot
from matches.replay.positions import position_after

logger = logging.getLogger(__name__)

MOST_TRIES = 5
"""At one step. A try counts as it begins, so a step that kills its worker is given up too."""


def take_step() -> bool:
    """False if nobody is waiting. If two workers take the same step, only one stores it."""
    if (review := _next_review()) is None:
        return False
    unchanged = Review.objects.awaited().filter(pk=review.pk, steps=review.steps)
    if review.tries >= MOST_TRIES:
        unchanged.update(status=Review.Status.FAILED, share="")
    elif unchanged.update(tries=F("tries") + 1, served_at=timezone.now()):
        snapshot = read_snapshot(review.pk)
        try:
            finding = _look(review, snapshot)
        except (BrokenExecutor, CancelledError):
            raise
        except Exception:
            # One game's fault must not hold up the others' reviews.
            logger.exception("A step of the review of %s failed", review.pk)
        else:
            progress = _progress(review, finding, snapshot.game.action_count)
            unchanged.update(steps=review.steps + 1, tries=0, **progress)
    return True


def _next_review() -> Review | None:
    """Of each asker's oldest, the one that has waited longest for a step."""
    awaited = Review.objects.awaited()
    older = awaited.filter(share=OuterRef("share"), asked_at__lt=OuterRef("asked_at"))
    return awaited.exclude(Exists(older)).order_by("served_at").first()


def _look(review: Review, snapshot: Snapshot) -> Finding:
    done = len(review.findings)
    before, [action] = position_after(snapshot, done), snapshot.record(done, done + 1)
    if done < snapshot.series.tried_at:
        action["opening"] = True
    if not connection.in_atomic_block:
        connection.close_if_unusable_or_obsolete()  # Thinking holds no pooled connection.
    return compute(look_at, before, action, done + 1, review.is_suspect)


def _progress(review: Review, finding: Finding, actions: int) -> dict[str, object]:
    if is_suspect(finding) and not review.is_suspect:
        return {"is_suspect": True, "status": Review.Status.WORKING}
    stored = {"is_suspect": False, "findings": [*review.findings, finding]}
    if finding["number"] < actions:
        return {**stored, "status": Review.Status.WORKING}
    return {**stored, "status": Review.Status.READY, "share": ""}
