"""The whole table, and what no reply may show to whom."""

from tests.gridlock.permissions import (
    table_admin,
    table_api,
    table_friends,
    table_hosting,
    table_notifications,
    table_pages,
    table_sign_in,
)
from tests.gridlock.permissions.rows import (
    AGENT,
    FAIR_PLAY,
    NOBODY,
    ORGANISER,
    PLAYER,
    SUPERUSER,
    SUPPORT,
)

ROWS = [
    *table_api.ROWS,
    *table_pages.ROWS,
    *table_friends.ROWS,
    *table_hosting.ROWS,
    *table_notifications.ROWS,
    *table_admin.ROWS,
    *table_sign_in.ROWS,
]

WHO_MAY_SEE = {
    "email": PLAYER | SUPPORT | FAIR_PLAY | SUPERUSER,
    "app_user_id": PLAYER | SUPPORT | SUPERUSER,
    "refund_reason": PLAYER | SUPPORT | SUPERUSER,
    "recovery_code": PLAYER,
    "totp_secret": SUPERUSER,
    "agents_reply": PLAYER | AGENT,
    "memo": PLAYER | AGENT,
    "early_reasoning": PLAYER | AGENT,
    "opponents_memo": NOBODY,
    "opponents_reasoning": NOBODY,
    "entry_code": ORGANISER | SUPERUSER,
    "report_text": FAIR_PLAY | SUPERUSER,
    "seed": NOBODY,
    "puzzle_seed": NOBODY,
    "callback_token": NOBODY,
    "webhook_secret": NOBODY,
    "device_token": NOBODY,
}
