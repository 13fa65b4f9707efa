"""How the API describes the routes that span apps."""

from common.openapi.routes import Refused, Route
from common.openapi.shapes import any_object, text
from portal.learning import schema as learning

NOT_RECENT = Refused(
    403,
    "reauthentication_required",
    "A person must have signed in, or reauthenticated, in the last five minutes.",
)

ROUTES = {
    "Accounts": [
        Route(
            "DELETE /me",
            "deleteMe",
            "Delete the caller's account",
            about="Games in play are resigned, agents are closed and a Stripe pass is cancelled.",
            status=204,
            reply=None,
            refusals=[
                NOT_RECENT,
                Refused(403, "owner_only", "An agent with an owner goes with that account."),
                Refused(409, "staff_account", "Have your staff rights removed first."),
            ],
        ),
        Route(
            "GET /me/export",
            "exportMe",
            "All that the site holds about the caller",
            reply=any_object(
                {"account": {"name": "Alice"}, "games": []}, "A part for each feature."
            ),
            refusals=[NOT_RECENT],
        ),
    ],
    "Lessons": learning.ROUTES,
    "Reference": [
        Route(
            "GET /schema",
            "getSchema",
            "This description",
            reply=any_object({"openapi": "3.1.0", "paths": {}}, "An OpenAPI document."),
        ),
        Route(
            "GET /docs",
            "getDocs",
            "This description, as a page",
            reply={"text/html": text("<!doctype html>…")},
            is_public=True,
        ),
    ],
}
