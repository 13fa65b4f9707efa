"""Who may use django-allauth's routes. Each acts on the caller's own account, or on a key's."""

from tests.gridlock.permissions.rows import (
    ANYONE,
    NOBODY,
    PEOPLE,
    PLAYER,
    SIGNED_OUT,
    Row,
    form,
    public,
)

LOGIN = {"login": "Opponent", "username": "Opponent", "password": "{password}"}
NEW = "quite-new-staple-42"
SIGN_UP = {"username": "Zoe", "email": "zoe@example.com", "password": NEW, "password1": NEW}
PASSWORD = {"password": "{password}"}
CHANGE = {"oldpassword": "{password}", "password1": NEW, "password2": NEW}
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def closed(*requests):
    """A step of a sign-in that none of the cast has begun, or a way in that the site lacks."""
    return [Row(request, NOBODY, quietly=True) for request in requests]


def both(*addresses):
    return [f"{method} /accounts/{address}/" for address in addresses for method in ("GET", "POST")]


PAGES = [
    *public("/accounts/inactive/", "/accounts/confirm-email/{email_key}/"),
    *public("/accounts/password/reset/done/", "/accounts/password/reset/key/done/"),
    *public("/accounts/3rdparty/login/cancelled/", "/accounts/confirm-email/"),
    *closed("POST /accounts/confirm-email/"),
    Row("GET /accounts/3rdparty/login/error/", ANYONE, gives=401),
    Row("POST /accounts/confirm-email/{email_key}/", ANYONE, gives=302),
    Row("GET /accounts/login/", SIGNED_OUT, quietly=True),
    Row("POST /accounts/login/", SIGNED_OUT, LOGIN, quietly=True),
    Row("GET /accounts/signup/", SIGNED_OUT, quietly=True),
    Row("POST /accounts/signup/", SIGNED_OUT, SIGN_UP | {"agrees": "on"}, quietly=True),
    Row("GET /accounts/logout/", PEOPLE, quietly=True),
    Row("POST /accounts/logout/", ANYONE, gives=302),
    Row("GET /accounts/turnstile/", ANYONE),
    Row("GET /accounts/sign-in-again/", PEOPLE),
    Row("GET /accounts/reauthenticate/", PEOPLE),
    Row("POST /accounts/reauthenticate/", PEOPLE, PASSWORD, shows="/play"),
    *form("/accounts/email/", PEOPLE, {"action_add": "", "email": "new@example.com"}),
    *form("/accounts/password/change/", PEOPLE, CHANGE),
    *form("/accounts/password/reset/", ANYONE, {"email": "opponent@example.com"}),
    Row(
        "GET /accounts/password/reset/key/{reset_user}-{reset_token}/", ANYONE, shows="set-password"
    ),
    Row(
        "POST /accounts/password/reset/key/{reset_user}-set-password/", NOBODY, CHANGE, quietly=True
    ),
    *closed(*both("password/set", "login/code/confirm")),
    # None of the cast has a verified address to send a code to.
    *closed(*both("reauthenticate/code", "reauthenticate/code/confirm")),
]

# Only the player has a second factor.
SECOND_FACTOR = [
    Row("GET /accounts/2fa/", PEOPLE),
    Row("GET /accounts/2fa/totp/activate/", PEOPLE - PLAYER, quietly=True),
    Row("POST /accounts/2fa/totp/activate/", PEOPLE - PLAYER, shows="errorlist", quietly=True),
    *form("/accounts/2fa/totp/deactivate/", PLAYER, {}),
    Row("GET /accounts/2fa/reauthenticate/", PLAYER, quietly=True),
    Row("POST /accounts/2fa/reauthenticate/", PLAYER, {"code": "{recovery_code}"}, quietly=True),
    Row("GET /accounts/2fa/recovery-codes/", PLAYER),
    Row("GET /accounts/2fa/recovery-codes/download/", PLAYER),
    Row("GET /accounts/2fa/recovery-codes/generate/", PEOPLE),
    Row("POST /accounts/2fa/recovery-codes/generate/", PLAYER, quietly=True),
    *closed(*both("2fa/authenticate")),
]

# Only GitHub is connected.
LINKED_LOGINS = [
    Row("GET /accounts/3rdparty/", PEOPLE),
    Row("POST /accounts/3rdparty/", PLAYER, {"account": "{social_account}"}, quietly=True),
    Row("GET /accounts/github/login/", ANYONE),
    Row("POST /accounts/github/login/", ANYONE, shows="https://github.com/"),
    *(
        Row(f"GET /accounts/social/{old}/", ANYONE, gives=301)
        for old in ("login/cancelled", "login/error", "signup", "connections")
    ),
    *closed(*both("3rdparty/signup", "github/login/callback")),
    *closed(*both("apple/login", "apple/login/callback", "apple/login/callback/finish")),
    *closed(*both("discord/login", "discord/login/callback")),
    *closed(*both("google/login", "google/login/callback", "google/login/token")),
    *closed(*both("oidc/any/login", "oidc/any/login/callback")),
    *closed("POST /accounts/oidc/any/logout/", "GET /accounts/oidc/any/logout/callback/"),
    *closed("POST /accounts/oidc/any/logout/backchannel/"),
]


def headless():
    def row(request, *who_and_what, **how):
        return Row(request.replace(" ", " /_allauth/app/v1/"), *who_and_what, **how)

    address = {"email": "{email}"}
    unbegun = [
        *("auth/code/confirm", "auth/2fa/authenticate", "auth/email/verify/resend"),
        *("auth/phone/verify", "auth/phone/verify/resend", "account/phone"),
        *(f"auth/reauthenticate/code/{step}" for step in ("request", "confirm", "resend")),
        *("auth/provider/signup", "auth/provider/token"),
    ]
    return [
        row("GET config", ANYONE),
        row("GET auth/session", PEOPLE, quietly=True),
        row("DELETE auth/session", ANYONE, gives=401),
        row("POST auth/login", SIGNED_OUT, LOGIN, quietly=True),
        row("POST auth/signup", SIGNED_OUT, SIGN_UP, quietly=True),
        row("POST auth/reauthenticate", PEOPLE, PASSWORD, gives=200),
        row("POST auth/2fa/reauthenticate", PLAYER, {"code": "{recovery_code}"}, quietly=True),
        row("POST auth/password/request", ANYONE, {"email": "opponent@example.com"}),
        row("GET auth/password/reset", ANYONE, headers={"X-Password-Reset-Key": "{reset_key}"}),
        row(
            "POST auth/password/reset",
            NOBODY,
            {"key": "{reset_user}-no", "password": NEW},
            quietly=True,
        ),
        row("GET auth/email/verify", ANYONE, headers={"X-Email-Verification-Key": "{email_key}"}),
        row("POST auth/email/verify", NOBODY, {"key": "no"}, quietly=True),
        row(
            "POST auth/provider/redirect",
            ANYONE,
            {"provider": "github", "process": "login", "callback_url": "/"},
            headers=FORM,
            shows="https://github.com/",
        ),
        row(
            "POST account/password/change",
            PEOPLE,
            {"current_password": "{password}", "new_password": NEW},
        ),
        row("GET account/email", PEOPLE),
        row("POST account/email", PEOPLE, {"email": "new@example.com"}, quietly=True),
        row("PUT account/email", PLAYER, address, quietly=True),
        row("PATCH account/email", PLAYER, address | {"primary": True}, gives=200, quietly=True),
        row("DELETE account/email", PLAYER, {"email": "{spare_email}"}, quietly=True),
        row("GET account/providers", PEOPLE),
        row(
            "DELETE account/providers", PLAYER, {"provider": "github", "account": "1"}, quietly=True
        ),
        row("GET account/authenticators", PEOPLE),
        row("GET account/authenticators/totp", PLAYER),
        row("POST account/authenticators/totp", PEOPLE, gives=400),
        row("DELETE account/authenticators/totp", PLAYER, quietly=True),
        row("GET account/authenticators/recovery-codes", PLAYER),
        row("POST account/authenticators/recovery-codes", PLAYER, quietly=True),
        *(row(f"POST {step}", NOBODY, quietly=True) for step in unbegun),
        *(
            row(f"GET {step}", NOBODY, quietly=True)
            for step in ("auth/provider/signup", "account/phone")
        ),
    ]


ROWS = [
    *PAGES,
    *SECOND_FACTOR,
    *LINKED_LOGINS,
    *headless(),
    *closed("POST /_allauth/app/v1/tokens/refresh"),
]
