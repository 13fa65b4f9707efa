"""Every label that a transfer may have. It is stored in English, and translated as it is read."""

from django.utils.translation import gettext, gettext_noop

from engine.phrases import Phrasebook


def ungrouped(figure: str) -> str:
    """In many languages, a comma is the decimal point."""
    return figure.replace(",", "")


PHRASES = Phrasebook(
    nested=["source", "prize", "share"],
    verbatim=["event", "game", "product", "reason", "code"],
    renamed={"move": gettext, "some": ungrouped, "all": ungrouped},
)
_ = PHRASES.add

# These follow another label. They are not in the book, since an event's name may end as they do.
PARTLY_SPENT = gettext_noop("%(label)s (%(spent)s already spent)")
BY_AGENT = gettext_noop("%(label)s, by %(agent)s")
WON_BY_AGENT = gettext_noop("%(prize)s, won by %(agent)s")

# The first that fits a label is taken, so the most general comes last.
EXPIRED = _("Expired: %(source)s")
EXTENDED = _("Extended: %(source)s")
RESTORED = _("Restored: %(source)s")
ADJUSTMENT = _("Adjustment: %(reason)s")

SIGN_UP = _("Sign-up bonus")
DAILY = _("Daily reward, day %(day)s")
AD = _("Rewarded ad")
CODE = _("Code %(code)s")

ENTRY = _("Entry to %(event)s")
ENTRY_RETURNED = _("Returned: entry to %(event)s")
PRIZE = _("Prize %(number)s in %(event)s")
SHARED_PRIZE = _("A share of the prizes in %(event)s")
PRIZE_TAKEN_BACK = _("Taken back: %(prize)s")
GAME_ABORTED = _("Returned: %(game)s was aborted")

# These are never stored: `wording` shows them in place of BOUGHT, REFUNDED and DISPUTED.
PURCHASE_EXPIRED = _("Expired: %(product)s")
PURCHASE_EXTENDED = _("Extended: %(product)s")
ALL_BOUGHT = _("the %(all)s credits bought")
SOME_BOUGHT = _("%(some)s of the %(all)s credits bought")
SHARE_REFUNDED = _("Refunded: took back %(share)s")
SHARE_DISPUTED = _("Payment disputed: took back %(share)s")
SHARE_GIVEN_BACK = _("Refund or dispute undone: gave back %(share)s")
BOUGHT = _("Bought: %(product)s")
REFUNDED = _("Refunded: %(product)s")
DISPUTED = _("Payment disputed: %(product)s")

ONE_PAID_DEBT = _("1 credit went to pay debt")
PAID_DEBT = _("%(count)s credits went to pay debt")
DEBT_MOVED_AWAY = _("Debt moved to a later account with the same e-mail address")
DEBT_MOVED_HERE = _("Debt of a deleted account that had your e-mail address")
MOVED_AWAY = _("Moved to the account that was kept")
MOVED_HERE = _("Moved here from a merged account")
EXTRA_BONUS = _("One sign-up bonus is kept when accounts are merged")

DEMO_SPECTACLE = _("Demo: a spectacle special")
DEMO_TACTICAL = _("Demo: a tactical special")
DEMO_RETURNED = _("Demo: returned from an aborted game")

PAID_MOVE = _("%(move)s in %(game)s")
