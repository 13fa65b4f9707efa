"""What has become of an entry and its fee, in words that are true for whoever reads them."""

from django.utils.translation import gettext as _

from tournaments.models import Entry, Tournament
from tournaments.pages.wording import credits_in_words


def cost_of_joining(tournament: Tournament) -> str:
    if not tournament.fee:
        return ""
    if tournament.is_coming:
        terms = _("It comes back if you leave before the start, or if the tournament is cancelled.")
    else:
        terms = _("The tournament has started, so it comes back only if that is cancelled.")
    cost = _("Joining costs %s.") % credits_in_words(tournament.fee)
    return f"{cost} {terms} {_('Only the disqualified lose theirs.')}"


def fee_in_words(tournament: Tournament, entry: Entry) -> str:
    if entry.waiting_since and tournament.fee:
        terms = _("You pay the fee of %s only if you get a place.")
        return terms % credits_in_words(tournament.fee)
    paid = credits_in_words(tournament.fee) if entry.fee_key else ""
    if tournament.status != Tournament.Status.CANCELLED:
        may_go = paid and entry.is_active and tournament.is_coming
        return _("Leave before the start, and the fee of %s comes back.") % paid if may_go else ""
    if not paid:
        # Those whom the organiser entered paid nothing.
        return _("Any fee that was paid has been returned.") if tournament.fee else ""
    if entry.status != Entry.Status.DISQUALIFIED:
        return _("The fee of %s is being returned.") % paid
    return _("The fee of %s is kept, because of the disqualification.") % paid


def question_before_leaving(tournament: Tournament, entry: Entry) -> str:
    """Empty before the start, when nothing is lost by it."""
    if tournament.is_coming:
        return ""
    question = _(
        "Leave the event? A match in play is lost, "
        "and whoever is out at the end has no place or prize."
    )
    if not entry.fee_key:
        return question
    paid = credits_in_words(tournament.fee)
    fee = _("The fee of %s comes back only if the tournament is cancelled.") % paid
    return f"{question} {fee}"


def removal_in_words(entry: Entry) -> str:
    """Empty unless staff took it out. The reason is for the entrant, and for an agent's owner."""
    if entry.status == Entry.Status.DISQUALIFIED:
        return joined(_("Disqualified by staff."), as_sentence(entry.why_out))
    if entry.barred:
        by = _("Withdrawn by the %s.") % entry.tournament.organiser_is_called
        return joined(by, as_sentence(entry.why_out))
    return ""


def why_left_in_words(entry: Entry) -> str:
    """Empty unless they lost a place, or never got one, by no choice of theirs."""
    why: dict[str, str] = {
        Entry.LeftBecause.ABSENT: _("Left out at the start, for not checking in."),
        Entry.LeftBecause.NO_PLACE: _("No place came free."),
        Entry.LeftBecause.NOT_ADMITTED: _(
            "A place came free, but went to the next in line: "
            "the fee could not be paid, or the player could not play."
        ),
    }
    cost = _("It has cost nothing.") if entry.left_because and entry.tournament.fee else ""
    return joined(why.get(entry.left_because, ""), cost)


def cost_of_waiting(tournament: Tournament) -> str:
    terms = _(
        "Every place is taken. Any that comes free before the start goes to the next in line."
    )
    if not tournament.fee:
        return terms
    fee = _(
        "Waiting is free. The fee of %s is charged when you get a place, with no second asking."
    )
    return f"{terms} {fee % credits_in_words(tournament.fee)}"


def as_sentence(reason: str) -> str:
    reason = reason.strip()
    return f"{reason}." if reason[-1:].isalnum() else reason


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
