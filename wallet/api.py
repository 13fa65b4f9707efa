from rest_framework.request import Request

from accounts.credentials.authentication import caller
from accounts.shapes import ACCOUNT_REQUIRED
from common.api import fields
from common.api.bodies import Body, checked_body
from common.api.routes import Refused, Section
from common.api.shapes import CURSOR
from engine.shapes import About
from wallet.ledger.balances import history_of
from wallet.models import AdSlot
from wallet.rewards import ads, codes
from wallet.rewards.daily import claim_daily
from wallet.shapes import (
    DailyClaim,
    RedeemedCode,
    ReservedAd,
    ReservedAds,
    WalletHistory,
    WalletSummary,
)
from wallet.summary import line_as_json, summary_of

WALLET = Section("Wallet")

_OF_A_SLOT = [ACCOUNT_REQUIRED, Refused(404, "not_found", "You have no such ad slot.")]


@WALLET.route("GET /wallet", "getWallet", refusals=[ACCOUNT_REQUIRED])
def own_wallet(request: Request) -> WalletSummary:
    """The caller's credits."""
    return summary_of(caller(request)).as_json()


@WALLET.route("GET /wallet/history", "getWalletHistory", query=CURSOR, refusals=[ACCOUNT_REQUIRED])
def history(request: Request) -> WalletHistory:
    """What came in and went out, newest first."""
    page = history_of(caller(request), request.query_params.get("cursor"))
    return {"history": [line_as_json(transfer) for transfer in page.rows], "next": page.next}


@WALLET.route(
    "POST /wallet/daily",
    "claimDaily",
    status=201,
    refusals=[ACCOUNT_REQUIRED, Refused(409, "already_claimed", "Come back tomorrow.")],
)
def daily(request: Request) -> DailyClaim:
    """Claim the daily reward."""
    return {"amount": claim_daily(caller(request)), **own_wallet(request)}


class RedeemBody(Body):
    code = fields.Text(
        max_length=codes.LONGEST_TYPED, help_text="Case, spaces and dashes make no difference."
    )
    example = {"code": "SPRING-CUP"}


@WALLET.route(
    "POST /wallet/redeem",
    "redeemCode",
    status=201,
    body=RedeemBody,
    refusals=[
        ACCOUNT_REQUIRED,
        Refused(404, "unknown_code", "We don't know that code."),
        Refused(409, "already_redeemed", "You have already redeemed that code."),
        Refused(409, "code_expired", "That code has expired."),
        Refused(409, "code_used_up", "That code has been used up."),
    ],
)
def redeem(request: Request) -> RedeemedCode:
    """Redeem a code for earned credits."""
    typed, address = checked_body(request, RedeemBody)["code"], request.META.get("REMOTE_ADDR", "")
    return {"amount": codes.redeem(caller(request), typed, address), **own_wallet(request)}


@WALLET.route(
    "POST /wallet/ad-slots",
    "reserveAdSlot",
    status=201,
    headers={"Idempotency-Key": About("The same key gives the same slot.")},
    refusals=[
        ACCOUNT_REQUIRED,
        Refused(409, "provider_off", "Rewarded ads are off on this site."),
        Refused(429, "ad_cap_reached", "That is all of today's ads, or the rest are reserved."),
    ],
)
def reserve_slot(request: Request) -> ReservedAd:
    """Reserve a rewarded ad, before showing it."""
    return _slot(ads.reserve_slot(caller(request), request.headers.get("Idempotency-Key", "")))


@WALLET.route("GET /wallet/ad-slots", "listAdSlots", refusals=[ACCOUNT_REQUIRED])
def live_slots(request: Request) -> ReservedAds:
    """The slots that are reserved now, oldest first."""
    return {"adSlots": [_slot(slot) for slot in ads.live_slots(caller(request))]}


@WALLET.route("GET /wallet/ad-slots/{token}", "getAdSlot", refusals=_OF_A_SLOT)
def read_slot(request: Request, token: str) -> ReservedAd:
    """Whether an ad has been paid for."""
    return _slot(ads.find_slot(caller(request), token))


@WALLET.route(
    "DELETE /wallet/ad-slots/{token}",
    "releaseAdSlot",
    query={"reason": About("Why, for the owner's figures.", enum=AdSlot.Reason.values)},
    refusals=[*_OF_A_SLOT, Refused(400, "malformed", "That is not one of the reasons.")],
)
def release_slot(request: Request, token: str) -> None:
    """Give up a slot whose ad was not watched."""
    ads.release_slot(caller(request), token, request.query_params.get("reason", ""))


def _slot(slot: AdSlot) -> ReservedAd:
    return {"token": slot.token, "status": slot.status.value, "expiresAt": slot.expires_at}
