"""How the API describes the routes that span apps."""

from common.openapi.routes import Route
from common.openapi.shapes import any_object, text

ROUTES = {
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
    ]
}
