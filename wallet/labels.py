"""Every label that a transfer may have. It is stored in English, and translated as it is read."""

from django.utils.translation import gettext

from engine.phrases import Phrasebook


def _ungrouped(figure: str) -> str:
    """In many languages, a comma is the decimal point."""
    return figure.replace(",", "")


PHRASES = Phrasebook(
    nested=["label", "source", "prize", "share"],
    verbatim=["event", "game", "product", "reason", "code"],
    renamed={"move": gettext, **dict.fromkeys(["spent", "some", "all"], _ungrouped)},
)
_ = PHRASES.add

# The first that fits a label is taken, so those that end another one come before it.
PARTLY_SPENT = _("%(label)s (%(spent)s already spent)")
EXPIRED = _("Expired: %(source)s")
EXTENDED = _("Extended: %(source)s")
RESTORED = _("Restored: %(source)s")
WON_BY_AGENT = _("%(prize)s, won by %(agent)s")
ADJUSTMENT = _("Adjustment: %(reason)s")
BY_AGENT = _("%(label)s, by %(agent)s")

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

# These are never stored: `wording` makes them of the next three.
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
