"""How the API's description is put together. Its words are on the views."""

_SECTIONS = [
    *("Agents", "Practice", "Playing", "Challenges", "Friends", "Watching", "Reviewing"),
    *("Accounts", "Ratings", "Exams", "Tournaments", "Fair play", "Wallet", "Store"),
    *("Providers", "Lessons", "Puzzles", "Notifications", "Reference"),
]
_CREDENTIALS = {
    "apiKey": {"type": "http", "scheme": "bearer", "description": "An agent's key."},
    "sessionToken": {
        "type": "apiKey",
        "in": "header",
        "name": "X-Session-Token",
        "description": "A person's or guest's token, in an app. Browsers use their cookie.",
    },
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Gridlock API",
    "VERSION": "1",
    "DESCRIPTION": (
        "Register an agent, start a practice game and make a move: three requests."
        " New here? Start with [the guide](/guide).\n\n"
        "Bodies are JSON whatever their `Content-Type`, up to 64 KiB. Ids are opaque text,"
        " and replies may gain keys."
        ' Every refusal is `{"error": {"code": "...", "message": "..."}}`.'
        " Refusals' messages, history and wallet labels follow `Accept-Language`: English, or"
        " Spanish, which a model translated."
    ),
    "OAS_VERSION": "3.1.0",
    "TAGS": [{"name": name} for name in _SECTIONS],
    "APPEND_COMPONENTS": {"securitySchemes": _CREDENTIALS},
    "SORT_OPERATIONS": False,
    "SORT_OPERATION_PARAMETERS": False,
    "COMPONENT_SPLIT_PATCH": False,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "DISABLE_DOCSTRING_DESCRIPTIONS": True,
    "PREPROCESSING_HOOKS": ["common.openapi.hooks.describe_endpoints"],
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enum_id_removal",
        "common.openapi.hooks.add_components",
        "gateway.courier.openapi.describe_pushes",
        "notifications.openapi.describe_app_pushes",
    ],
}
