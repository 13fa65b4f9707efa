"""Signing up and in, by django-allauth."""

from django.core.exceptions import ImproperlyConfigured

from gridlock.settings.environment import IS_LOCAL, RATE_LIMITS_ON, env

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/play"
# A guest's session lasts this long after its last use, and a person's after signing in.
SESSION_COOKIE_AGE = 90 * 24 * 3600

ACCOUNT_ADAPTER = "accounts.signing_in.adapter.AccountAdapter"
ACCOUNT_SIGNUP_FORM_CLASS = "accounts.signing_in.forms.BaseSignupForm"
ACCOUNT_FORMS = {"signup": "portal.account.sign_up.SignupForm"}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "none" if IS_LOCAL else "mandatory"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Gridlock] "
ACCOUNT_EMAIL_NOTIFICATIONS = True
ACCOUNT_MAX_EMAIL_ADDRESSES = 10
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_REAUTHENTICATION_TIMEOUT = 5 * 60
ACCOUNT_RATE_LIMITS = RATE_LIMITS_ON and {
    "login_failed_for_account": "5/5m/key",
    # This form asks for the old password, and must be no quicker a way to guess it.
    "change_password": "5/m/user,10/10m/user",
}

GRIDLOCK_STAFF_SECOND_FACTOR = not IS_LOCAL
MFA_TOTP_ISSUER = "Gridlock"
MFA_TOTP_TOLERANCE = 1
MFA_ALLOW_UNVERIFIED_EMAIL = IS_LOCAL

TURNSTILE_SITE_KEY: str = env.str("TURNSTILE_SITE_KEY", "")
TURNSTILE_SECRET_KEY: str = env.str("TURNSTILE_SECRET_KEY", "")
if bool(TURNSTILE_SITE_KEY) != bool(TURNSTILE_SECRET_KEY):
    raise ImproperlyConfigured("Turnstile needs both TURNSTILE_SITE_KEY and TURNSTILE_SECRET_KEY.")
TURNSTILE_VERIFY_URL: str = (
    env.str("TURNSTILE_VERIFY_URL", "")
    or "https://challenges.cloudflare.com/turnstile/v0/siteverify"
)

SOCIALACCOUNT_ADAPTER = "accounts.signing_in.adapter.LinkedLoginAdapter"
SOCIALACCOUNT_FORMS = {"signup": "portal.account.sign_up.LinkedSignupForm"}
# A player picks their own name, whoever vouches for them.
SOCIALACCOUNT_AUTO_SIGNUP = False

# Browsers have the pages.
HEADLESS_CLIENTS = ["app"]
HEADLESS_FRONTEND_URLS = {
    "account_confirm_email": "/accounts/confirm-email/{key}/",
    "account_reset_password": "/accounts/password/reset/",
    "account_reset_password_from_key": "/accounts/password/reset/key/{key}/",
    "account_signup": "/accounts/signup/",
    "socialaccount_login_error": "/accounts/3rdparty/login/error/",
}
