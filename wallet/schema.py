"""How the API describes the wallet."""

from accounts.schema import ACCOUNT_REQUIRED
from common.openapi.routes import CURSOR, Refused, Route
from common.openapi.shapes import (
    any_object,
    choice,
    flag,
    list_of,
    moment,
    paged,
    record,
    text,
    whole,
)
from wallet.models import Bucket, Transfer

_WALLET_FIELDS = {
    "balance": whole(30, "In credits."),
    "buckets": record(**dict.fromkeys(Bucket.values, whole(10))),
    "debt": whole(0, "Owed after a refund of credits that were already spent."),
    "appUserId": text("9b2f6c1e4d7a", "What an app tells its store that this wallet is called."),
    "adSlots": record(limit=whole(6), granted=whole(1), reserved=whole(0), resetsAt=moment()),
    "pass": any_object({}, "").usually_null,
    "daily": record(claimed=flag(True), streak=whole(2), nextAmount=whole(5), resetsAt=moment()),
    "expiring": list_of(record(amount=whole(10), bucket=choice(Bucket.values), expiresAt=moment())),
}
_LINE = record(
    id=text("41"),
    kind=choice(Transfer.Kind.values),
    amount=whole(20, "Below 0 if credits left the wallet."),
    label=text("Sign-up bonus"),
    link=text("/wallet", "The page of what it was for.").usually_null,
    time=moment(),
)

ROUTES = {
    "Wallet": [
        Route(
            "GET /wallet",
            "getWallet",
            "The caller's credits",
            reply=record(**_WALLET_FIELDS),
            refusals=[ACCOUNT_REQUIRED],
        ),
        Route(
            "GET /wallet/history",
            "getWalletHistory",
            "What came in and went out, newest first",
            query=CURSOR,
            reply=paged("history", _LINE),
            refusals=[ACCOUNT_REQUIRED],
        ),
        Route(
            "POST /wallet/daily",
            "claimDaily",
            "Claim the daily reward",
            status=201,
            reply=record(amount=whole(5), **_WALLET_FIELDS),
            refusals=[ACCOUNT_REQUIRED, Refused(409, "already_claimed", "Come back tomorrow.")],
        ),
    ]
}
