"""Who may do what in the admin. Money and results change only by acts, never by editing a row."""

from tests.gridlock.permissions.rows import (
    ANALYST,
    FAIR_PLAY,
    NOBODY,
    ORGANISER,
    ORGANISERS,
    STAFF,
    SUPERUSER,
    SUPPORT,
    Row,
    form,
)

REASON = {"reason": "For the table"}


def model(name, row, *, read, lists=None, add=None, change=None, delete=NOBODY):
    """Django's own views of one model. `add` and `change` are who may, and what they send."""
    rows, read = f"/admin/{name}/", read | SUPERUSER
    (adds, added), (changes, changed) = add or (NOBODY, {}), change or (NOBODY, {})
    selected = {"action": "delete_selected", "_selected_action": row, "post": "yes"}
    return [
        Row(f"GET {rows}", read | (lists or NOBODY)),
        Row(f"POST {rows}", delete, selected, quietly=True),
        Row(f"GET {rows}{row}/", STAFF, shows=f"{rows}{row}/change/"),
        Row(f"GET {rows}{row}/history/", read),
        Row(f"GET {rows}{row}/change/", read),
        Row(f"POST {rows}{row}/change/", changes, changed),
        *form(f"{rows}add/", adds, added),
        *form(f"{rows}{row}/delete/", delete, {"post": "yes"}),
    ]


def act(address, who_may, **fields):
    return form(f"/admin/{address}/", who_may | SUPERUSER, REASON | fields)


def superusers_only(name, row, added, changed=None):
    add, change = (SUPERUSER, added), (SUPERUSER, changed or added)
    return model(name, row, read=NOBODY, add=add, change=change, delete=SUPERUSER)


def either(address, who_may, **how):
    """A view that pays no heed to the method."""
    return [Row(f"{method} {address}", who_may, **how) for method in ("GET", "POST")]


PLAYER_FIELD = "app_label=wallet&model_name=wallet&field_name=player"
SITE = [
    *either("/admin/", STAFF, gives=200),
    *either("/admin/login/", STAFF, shows="/admin/", quietly=True),
    Row("GET /admin/logout/", STAFF, gives=405, quietly=True),
    Row("POST /admin/logout/", STAFF, gives=200, quietly=True),
    *either("/admin/password_change/", STAFF, shows="/accounts/password/change/", quietly=True),
    *either("/admin/password_change/done/", STAFF, shows="Password change", quietly=True)[:1],
    Row("POST /admin/password_change/done/", NOBODY, quietly=True),
    Row("GET /admin/jsi18n/", STAFF),
    Row("POST /admin/jsi18n/", NOBODY, quietly=True),
    Row(f"GET /admin/autocomplete/?{PLAYER_FIELD}", SUPPORT | FAIR_PLAY | SUPERUSER),
    Row(f"POST /admin/autocomplete/?{PLAYER_FIELD}", NOBODY, quietly=True),
    *either("/admin/r/{event_type}/{event}/", STAFF, shows="/tournaments/"),
    *either("/admin/wallet/", SUPPORT | SUPERUSER, gives=200),
    *either("/admin/no/such/page", NOBODY),
    Row("GET /admin/portal/dailysum/", ANALYST | SUPERUSER),
    Row("GET /admin/portal/dailysum/?csv=revenue", ANALYST | SUPERUSER),
    Row("POST /admin/portal/dailysum/", NOBODY, {"action": "delete_selected"}, quietly=True),
    *model("portal/sitepage", "terms", read=NOBODY, change=(SUPERUSER, {"text": "Be kind."})),
]

PROMOTION = {"username": "Alice", "is_active": "on", "is_superuser": "on"}
PLAYERS = [
    *model("accounts/player", "{player}", read=SUPPORT | FAIR_PLAY, change=(SUPERUSER, PROMOTION)),
    *model("accounts/agent", "{agent}", read=SUPPORT),
    *model("gateway/delivery", "{delivery}", read=SUPPORT),
    *model("matches/game", "{game}", read=SUPPORT | FAIR_PLAY),
    *model("puzzles/attempt", "{puzzle_attempt}", read=SUPPORT),
    *model("ratings/rating", "{rating}", read=SUPPORT | FAIR_PLAY),
    *model("ratings/season", "1", read=NOBODY),
    *act("matches/game/{game}/abort", SUPPORT),
    *act("ratings/season/1/close", NOBODY),
    *model("exams/exam", "{exam}", read=SUPPORT | FAIR_PLAY),
    *act("exams/exam/{exam}/stop", SUPPORT),
    *act("exams/exam/{exam}/void", FAIR_PLAY),
    *act("exams/exam/{exam}/restore", FAIR_PLAY),
    *act("exams/exam/{exam}/mark", NOBODY),
    *act("exams/exam/{exam}/unmark", NOBODY),
    *act("merge/{player}", SUPPORT, keep="{newcomer}", confirmed="{newcomer}"),
    # A filter on a hidden column would give it away, a letter at a time.
    Row("GET /admin/accounts/player/?password__startswith=m", NOBODY, quietly=True),
    Row("GET /admin/accounts/agent/?webhook_secret__startswith=w", NOBODY, quietly=True),
    Row("GET /admin/matches/game/?state__icontains=seed", NOBODY, quietly=True),
]

PRODUCT = {"code": "new", "name": "New", "kind": "pack", "credits": 10, "cents": 99}
PRICES = dict.fromkeys(
    [
        *("utility_price", "tactical_price", "spectacle_price", "sign_up_bonus", "daily_base"),
        *("daily_step", "daily_most", "ad_reward", "ads_per_day", "earned_lifetime_days"),
    ],
    7,
)
REFUND = {"how_much": "all", "note": "Sorry.", "shown": "0:0"}
CREDITS = {"token": "0" * 32, "amount": 5, "bucket": "earned"}
MONEY = [
    *model("wallet/wallet", "{player}", read=SUPPORT),
    *model("wallet/transfer", "{transfer}", read=SUPPORT),
    *model("wallet/lot", "{lot}", read=SUPPORT),
    *model("wallet/order", "{order}", read=SUPPORT),
    *model("wallet/purchase", "{purchase}", read=SUPPORT),
    *model("wallet/providerevent", "{stuck_event}", read=SUPPORT),
    *model(
        "wallet/refundrequest",
        "{refund_request}",
        read=SUPPORT,
        change=(SUPPORT | SUPERUSER, REFUND),
    ),
    *model(
        "wallet/product",
        "{product}",
        read=SUPPORT,
        add=(SUPERUSER, PRODUCT),
        change=(SUPERUSER, PRODUCT),
    ),
    # It has one row, so its list leads to its form.
    Row("GET /admin/wallet/tariff/", SUPPORT | SUPERUSER, shows="/tariff/1/change/"),
    *model("wallet/tariff", "1", read=SUPPORT, change=(SUPERUSER, PRICES))[1:],
    *act("wallet/wallet/{player}/adjust", SUPPORT, **CREDITS),
    *act("wallet/wallet/{player}/tester", SUPPORT, is_tester="on"),
    *act("wallet/wallet/passes/{held_pass}", SUPPORT, act="stop"),
    *act("wallet/refundrequest/start/{purchase}", SUPPORT, token="token", **REFUND),
    *act("wallet/wallet/outages/{outage}", SUPPORT),
    *act("wallet/providerevent/{stuck_event}/replay", SUPPORT),
    *act("wallet/providerevent/{stuck_event}/dismiss", SUPPORT),
]

SHOP = {"tax": "none", "minimum_age": 18}
SHOP |= dict.fromkeys(["pack_tax_code", "pass_tax_code"], "txcd_10000000")
CODE = {"text": "SUMMER", "credits": 5, "most_uses": 5}
CODE |= {"starts_at": "2020-01-01T00:00"}
MONEY += [
    Row("GET /admin/wallet/shop/", SUPERUSER, shows="/shop/1/change/"),
    *model("wallet/shop", "1", read=NOBODY, change=(SUPERUSER, SHOP))[1:],
    *model("wallet/code", "{code}", read=SUPPORT, add=(SUPERUSER, CODE), change=(SUPERUSER, CODE)),
    *model("wallet/agreement", "{agreement}", read=SUPPORT),
    *model("wallet/fraudwarning", "{fraud_warning}", read=SUPPORT),
    *act("wallet/fraudwarning/{fraud_warning}/dismiss", SUPPORT),
]

PLAN = {"name": "New Cup", "game_name": "ultimate", "audience": "both", "best_of": 1, "fee": 0}
PLAN |= {"turn_seconds": 60, "capacity": 8, "playoff_size": 0, "break_seconds": 60}
PLAN |= {"starts_at": "{tomorrow}", "time_zone": "UTC", "repeats": "never", "format": "swiss"}
EVENT = "tournaments/tournament"
OWN = ORGANISER | SUPERUSER
EVENTS = [
    *model(
        EVENT,
        "{event}",
        read=OWN,
        lists=ORGANISERS,
        add=(ORGANISERS | SUPERUSER, PLAN),
        change=(OWN, PLAN),
    ),
    *model("tournaments/entry", "{entry}", read=OWN, lists=ORGANISERS),
    *model("tournaments/pairing", "{pairing}", read=OWN, lists=ORGANISERS),
    Row(f"GET /admin/{EVENT}/", OWN, shows="Test Cup", quietly=True),
    Row("GET /admin/tournaments/entry/?tournament={event}", OWN, shows="Alice", quietly=True),
    Row(
        "GET /admin/tournaments/pairing/?round__tournament={past_event}",
        OWN,
        shows="Alice",
        quietly=True,
    ),
    *either(f"/admin/{EVENT}/estimate/", ORGANISERS | SUPERUSER, gives=200),
    *either(f"/admin/{EVENT}/{{past_event}}/standings.csv", OWN, gives=200),
    *act("tournaments/tournament/{open_event}/import", ORGANISER, players="{player}"),
    *act("tournaments/tournament/{event}/start", ORGANISER, round=1),
    *act("tournaments/tournament/{event}/pause", ORGANISER),
    *act("tournaments/tournament/{paused_event}/resume", ORGANISER),
    *act("tournaments/tournament/{event}/cancel", ORGANISER),
    *act("tournaments/tournament/{event}/approve", NOBODY, total=10),
    *act("tournaments/tournament/{event}/announce", ORGANISER, text="Hello"),
    *act("tournaments/tournament/{roll_event}/take_down", ORGANISER, announcement="{announcement}"),
    *act("tournaments/tournament/{roll_event}/roll_call", ORGANISER),
    *act("tournaments/entry/{absent}/check_in", ORGANISER),
    *act("tournaments/entry/{entry}/withdraw", ORGANISER),
    *act("tournaments/entry/{entry}/disqualify", ORGANISER),
    *act("tournaments/entry/{disqualified}/reinstate", ORGANISER),
    *act("tournaments/pairing/{pairing}/correct", ORGANISER, result="draw"),
]

REVIEW = [
    *model("fairplay/flag", "{flag}", read=FAIR_PLAY),
    *model("fairplay/report", "{report}", read=FAIR_PLAY),
    *model("fairplay/sanction", "{sanction}", read=FAIR_PLAY),
    *act("fairplay/flag/{flag}/dismiss", FAIR_PLAY),
    *act("fairplay/flag/{flag}/confirm", FAIR_PLAY, void_evidence="on"),
    *act("fairplay/flag/{decided_flag}/reopen", FAIR_PLAY),
    *act("fairplay/report/{report}/close", FAIR_PLAY),
    *act("fairplay/report/{report}/flag", FAIR_PLAY, suspect="{player}"),
    *act("fairplay/sanction/{sanction}/undo", FAIR_PLAY),
    *act("fairplay/sanction/{renaming}/undo", FAIR_PLAY),
    *act("fairplay/sanction/rename/{player}", FAIR_PLAY, name="Alicia"),
    *act("fairplay/sanction/clear/{unclaimed}", FAIR_PLAY),
]

HERS = {"user": "{player}"}
VERIFY = {"action": "make_verified", "_selected_action": "{address}"}
APP = {"provider": "discord", "name": "Discord", "client_id": "x", "settings": "{{}}"}
LOGINS = [
    *superusers_only("auth/group", "{group}", {"name": "Everything"}),
    *superusers_only("account/emailaddress", "{address}", HERS | {"email": "new@example.com"}),
    *superusers_only(
        "mfa/authenticator",
        "{authenticator}",
        {
            "user": "{opponent}",
            "type": "totp",
            "data": '{{"secret": "x"}}',
            "created_at_0": "2020-01-01",
            "created_at_1": "00:00",
            "last_used_at_0": "2020-01-01",
            "last_used_at_1": "00:00",
        },
    ),
    *superusers_only("socialaccount/socialapp", "{social_app}", APP),
    *superusers_only(
        "socialaccount/socialaccount",
        "{social_account}",
        HERS | {"provider": "github", "uid": "2", "extra_data": '{{"id": 2}}'},
    ),
    *superusers_only(
        "socialaccount/socialtoken", "{social_token}", {"account": "{social_account}", "token": "y"}
    ),
    Row("POST /admin/account/emailaddress/", SUPERUSER, VERIFY),
]

ROWS = [*SITE, *PLAYERS, *MONEY, *EVENTS, *REVIEW, *LOGINS]
