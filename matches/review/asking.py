"""Asking for a game's review, and reading it. Whoever may see the replay may do both."""

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Refusal
from common.web import rate_limits
from engine.review import accuracy_of
from matches import limits
from matches.bots import spare_time
from matches.models import Review
from matches.play.snapshots import Snapshot, access_game
from matches.review.shapes import UNASKED, GameReview


def ask_for_review(viewer: Player | None, game_id: str, address: str | None) -> GameReview:
    """Asking again is free, and takes up a review that failed. A stranger goes by `address`."""
    snapshot = finished_game_of_two(viewer, game_id)
    asker = (viewer.owner_id or viewer.pk) if viewer else address
    share = salted_hmac("reviews", asker or "loopback", algorithm="sha256").hexdigest()
    with transaction.atomic():
        review = Review.objects.defer("findings").filter(game=game_id).first()
        if review is None or review.status == Review.Status.FAILED:
            _queue(snapshot, share)
        elif review.share and _ahead_of(review, share) < _ahead_of(review, review.share):
            # Otherwise somebody could bury a game's review at the back of their own queue.
            Review.objects.filter(pk=game_id, share=review.share).update(share=share)
    return _report(snapshot)


def read_review(viewer: Player | None, game_id: str) -> GameReview:
    return _report(finished_game_of_two(viewer, game_id))


def finished_game_of_two(viewer: Player | None, game_id: str) -> Snapshot:
    """As with its replay, a game that is over is open while its series goes on."""
    snapshot = access_game(viewer, game_id)
    if not snapshot.game.is_over:
        raise Refusal(409, "game_in_progress", _("That is possible only once the game is over."))
    if len(snapshot.seats) != 2:
        raise Refusal(409, "not_two_players", _("That is possible only for a game of two."))
    return snapshot


def _queue(snapshot: Snapshot, share: str) -> None:
    message = _("You are waiting for %(most)d reviews. Ask again when one is ready.")
    waiting = Review.objects.awaited().filter(share=share).count()
    limits.check_cap(waiting, limits.MOST_WAITING_REVIEWS, "too_many_reviews", message)
    rate_limits.limit(f"reviews:{share}", limits.REVIEWS)
    review = Review(game=snapshot.game, share=share)
    if not snapshot.game.action_count:
        review.status, review.share = Review.Status.READY, ""
    Review.objects.bulk_create([review], ignore_conflicts=True)
    failed = Review.objects.filter(game=snapshot.game, status=Review.Status.FAILED)
    failed.update(status=Review.Status.QUEUED, share=share, tries=0, asked_at=timezone.now())
    spare_time.wake()


def _ahead_of(review: Review, share: str) -> int:
    return Review.objects.awaited().filter(share=share, asked_at__lt=review.asked_at).count()


def _report(snapshot: Snapshot) -> GameReview:
    review = Review.objects.filter(game=snapshot.game).first()
    findings = review.findings if review else []
    return {
        "status": review.status if review else UNASKED,
        "done": len(findings),
        "of": snapshot.game.action_count,
        "accuracy": [accuracy_of(findings, seat.number) for seat in snapshot.seats],
        "actions": findings,
    }
