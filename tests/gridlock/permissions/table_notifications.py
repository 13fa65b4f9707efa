"""Who may install the site, be notified, and stop that."""

from tests.gridlock.permissions.rows import ANYONE, GUEST, PEOPLE, PLAYER, Row, form, public
from tests.support.notifications import Browser

HUMANS = PEOPLE | GUEST
SUBSCRIPTION = Browser("http://127.0.0.1:1024/never-called").subscription

ROWS = [
    *public("/manifest.webmanifest", "/service-worker.js", "/offline"),
    *form("/notifications", HUMANS, {"was_on": "turn"}),
    Row("POST /notifications", PLAYER, {"remove": "{device}"}),
    *form("/notifications/unsubscribe/{unsubscribing}", ANYONE, {"List-Unsubscribe": "One-Click"}),
    Row("GET /api/v1/me/notifications", HUMANS),
    Row("PATCH /api/v1/me/notifications", HUMANS, {"mail": {"turn": False}}),
    Row("POST /api/v1/me/devices", HUMANS, SUBSCRIPTION),
    Row("DELETE /api/v1/me/devices/{device}", PLAYER),
    Row("PUT /api/v1/me/looking", HUMANS, {"gameId": "{game}"}, gives=200),
]
