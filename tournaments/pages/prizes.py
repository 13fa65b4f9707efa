"""An event's prizes, ready for their template."""

from itertools import pairwise
from typing import Any

from accounts.models import Player
from tournaments.models import Prize
from tournaments.planning.rights import may_run
from tournaments.prizes.awards import holds, payee_of, shares_due
from tournaments.record import Record


def prizes_of(record: Record, me: Player | None) -> list[dict[str, Any]]:
    """The planned prizes, and in their stead what was awarded: level players share theirs."""
    tournament = record.tournament
    rows: dict[int, dict[str, Any]] = {
        number: {"number": number, "amount": amount}
        for number, amount in enumerate(tournament.prizes, 1)
    }
    if any(entry.prize_withheld for entry in record.entries.values()):
        for number, entry, amount in shares_due(tournament):
            rows[number] = {"number": number, "amount": amount, "place": entry.place}
    awards = tournament.awards.exclude(status=Prize.Status.TAKEN_BACK)
    for prize in awards.select_related("entry__player__owner"):
        hold = holds.get(prize.held_by)
        may_know = me is not None and (may_run(me, tournament) or _is_for(me, prize))
        rows[prize.number] = {
            "number": prize.number,
            "place": prize.entry.place,
            "amount": prize.amount,
            "award": prize,
            "why": hold.reason if hold and (hold.is_public or may_know) else "",
        }
    listed = [rows[number] for number in sorted(rows)]
    for above, row in pairwise(listed):
        if row.get("place") and row["place"] == above.get("place"):
            row["number"] = above["number"]
    return listed


def _is_for(me: Player, prize: Prize) -> bool:
    return prize.status == Prize.Status.WAITING and payee_of(prize.entry) == me
