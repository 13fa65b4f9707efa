"""A host's announcements. They are for people: no agent is sent one."""

import unicodedata

from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Refusal, malformed
from common.web import rate_limits
from tournaments.changes import log
from tournaments.planning.rights import changing_as

MOST_CHARACTERS = 280
MOST_IN_AN_EVENT = 50
RATE = rate_limits.Rate(per_second=1 / 10, burst=10)


def announce(tournament_id: str, actor: Player, text: str) -> None:
    """It takes the last one's place on entrants' pages. The same words again change nothing."""
    text = " ".join(text.split())
    with changing_as(actor, tournament_id) as tournament:
        _check_text(text)
        if (latest := tournament.announcements.first()) and latest.text == text:
            return
        if tournament.announcements.count() >= MOST_IN_AN_EVENT:
            message = _("An event holds %d announcements. Take one down first.")
            raise Refusal(409, "too_many_announcements", message % MOST_IN_AN_EVENT)
        rate_limits.limit(f"announcements:{tournament.pk}", RATE)
        tournament.announcements.create(author=actor, text=text)
        # The log can't be erased, so the words stay out of it.
        log(tournament, actor, _("Made an announcement"))


def take_down(tournament_id: str, actor: Player, announcement_id: int, reason: str = "") -> None:
    """Does nothing if it has gone already."""
    with changing_as(actor, tournament_id) as tournament:
        if tournament.announcements.filter(pk=announcement_id).delete()[0]:
            log(tournament, actor, _("Took down an announcement"), reason)


def _check_text(text: str) -> None:
    if not 0 < len(text) <= MOST_CHARACTERS:
        raise malformed(_("An announcement has 1 to %d characters.") % MOST_CHARACTERS)
    if any(unicodedata.category(each) in ("Cc", "Cs") for each in text):
        raise malformed(_("An announcement is plain text, with no control characters."))
