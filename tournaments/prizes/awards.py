"""Prizes follow places, which are worked out afresh when a result or an entrant's fate changes."""

from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from common.background.due import nudge
from matches.models import MatchEnded, Series
from tournaments.changes import lock_tournament
from tournaments.models import Entry, Prize, Tournament
from tournaments.prizes.places import fix_places
from tournaments.rules.shares import shares
from wallet import labels
from wallet.ledger import pots

SOONEST_RETRY = timedelta(seconds=1)
LATEST_RETRY = timedelta(minutes=1)


class Hold(NamedTuple):
    applies: Callable[[Prize], bool]
    reason: StrOrPromise
    """Completes "It waits because ...". Only staff see it, unless it is public."""
    is_public: bool = False


def payee_of(entry: Entry) -> Player:
    """An agent's owner, if it has one; and the account that either has since become."""
    player = entry.player.owner or entry.player
    while player.merged_into:
        player = player.merged_into
    return player


def _is_beyond_the_pot(prize: Prize) -> bool:
    """A higher prize that is still waiting keeps its share of the pot."""
    tournament = prize.tournament
    if tournament.prize_total <= tournament.approved_prizes:
        return False
    owed = tournament.awards.filter(status=Prize.Status.WAITING, number__lte=prize.number)
    return sum(each.amount for each in owed) > pots.balance_of(tournament.topic)


def _is_still_being_heard(prize: Prize) -> bool:
    """Whoever else listens for the last match's end may have something to say about it."""
    matches = Series.objects.filter(pairing__round__tournament=prize.tournament)
    # A leaver's loss is recorded before the match is settled, and settling leaves the word.
    return (
        matches.filter(finished_at=None).exists()
        or MatchEnded.objects.filter(series__in=matches).exists()
    )


holds: dict[str, Hold] = {
    "settling": Hold(_is_still_being_heard, gettext_lazy("the last match is being settled"), True),
    "unclaimed": Hold(
        lambda prize: payee_of(prize.entry).is_agent,
        gettext_lazy("nobody has claimed the agent"),
        True,
    ),
    "closed": Hold(
        lambda prize: not payee_of(prize.entry).is_active, gettext_lazy("the account is closed")
    ),
    "approval": Hold(
        _is_beyond_the_pot, gettext_lazy("it is beyond the pot, and a superuser must approve"), True
    ),
}
"""Why a prize may wait. An app adds its own when it is ready, under a name that rows store."""


def award_places_and_prizes(tournament: Tournament) -> None:
    """Brings a finished event into line with its results, under its lock."""
    if tournament.status == Tournament.Status.FINISHED:
        fix_places(tournament)
        award_prizes(tournament)


def shares_due(tournament: Tournament) -> list[tuple[int, Entry, int]]:
    """Each prize's number, winner and amount by the stored places, withheld or not."""
    placed = tournament.entries.filter(place__isnull=False).select_related("player__owner")
    winners = [each for each in placed.order_by("place", "lot", "pk") if _may_win(tournament, each)]
    amounts = shares(tournament.prizes, [entry.place for entry in winners])
    due = enumerate(zip(winners, amounts, strict=True), 1)
    return [(number, entry, amount) for number, (entry, amount) in due if amount]


def award_prizes(tournament: Tournament) -> None:
    """Brings the prizes into line with the stored places, under the event's lock."""
    earned = {
        (number, entry.pk, amount)
        for number, entry, amount in shares_due(tournament)
        if not entry.prize_withheld
    }
    standing = {
        (prize.number, prize.entry_id, prize.amount): prize
        for prize in tournament.awards.exclude(status=Prize.Status.TAKEN_BACK)
    }
    _take_back([prize for key, prize in standing.items() if key not in earned])
    for number, entry_id, amount in sorted(earned - standing.keys()):
        prize = tournament.awards.create(number=number, entry_id=entry_id, amount=amount)
        nudge("tournaments.tasks.pay_prize", prize.pk)


def due_prizes() -> list[int]:
    due = Prize.objects.filter(due_at__lte=timezone.now()).order_by("due_at", "number")
    return list(due.values_list("pk", flat=True)[:500])


@transaction.atomic
def pay_prize(prize_id: int) -> None:
    """Pays it if nothing holds it, or else sets a time to look again. Safe to run twice."""
    prizes = Prize.objects.filter(pk=prize_id)
    tournament = lock_tournament(prizes.values_list("tournament", flat=True).get())
    prize = prizes.select_related("entry__player__owner").get()
    prize.tournament, shown = tournament, (prize.status, prize.held_by)
    if prize.status != Prize.Status.WAITING:
        return
    if not _may_win(tournament, prize.entry):
        award_prizes(tournament)  # The organiser has since claimed this agent.
        return
    prize.held_by = next((name for name, hold in holds.items() if hold.applies(prize)), "")
    if prize.held_by == "closed":
        prize.due_at = None  # No account reopens.
    elif prize.held_by:
        waited = timezone.now() - prize.created_at
        prize.due_at = timezone.now() + min(max(waited / 20, SOONEST_RETRY), LATEST_RETRY)
    else:
        _pay(prize)
    prize.save()
    if shown != (prize.status, prize.held_by):
        tournament.revision += 1
        tournament.save(update_fields=["revision"])


def _may_win(tournament: Tournament, entry: Entry) -> bool:
    return not entry.player.is_bot and payee_of(entry).pk != tournament.organiser_id


def _pay(prize: Prize) -> None:
    prize.paid_to, label = payee_of(prize.entry), str(prize)
    if prize.entry.player.is_agent:
        label = labels.WON_BY_AGENT % {"prize": label, "agent": prize.entry}
    link, pot = prize.tournament.get_absolute_url(), prize.tournament.topic
    pots.pay_out(prize.paid_to, prize.amount, key=prize.key, label=label, link=link, pot=pot)
    prize.status, prize.due_at = Prize.Status.PAID, None


def _take_back(prizes: list[Prize]) -> None:
    # Wallets are locked in order of id.
    for prize in sorted(prizes, key=lambda each: each.paid_to_id or ""):
        if prize.status == Prize.Status.PAID:
            pots.take_back(prize.key, label=labels.PRIZE_TAKEN_BACK % {"prize": prize})
        prize.status, prize.due_at, prize.held_by = Prize.Status.TAKEN_BACK, None, ""
        prize.save()
