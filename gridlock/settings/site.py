"""The apps, the pages and the API."""

from pathlib import Path

from gridlock.defaults import ASSETS, DEFAULT_GAME
from gridlock.settings.environment import (
    IS_LOCAL,
    RATE_LIMITS_ON,
    env,
    listed,
    local_secret_key,
    whole_number,
)

_package = Path(__file__).resolve().parent.parent

GRIDLOCK_ASSETS = ASSETS
GRIDLOCK_IS_LOCAL = IS_LOCAL
GRIDLOCK_RATE_LIMITS = RATE_LIMITS_ON
GRIDLOCK_DEFAULT_GAME = DEFAULT_GAME
GRIDLOCK_COURIER_IN_SERVER: bool = env.bool("GRIDLOCK_COURIER_IN_SERVER", IS_LOCAL)
GRIDLOCK_METRICS_TOKEN: str = env.str("GRIDLOCK_METRICS_TOKEN", "")
GRIDLOCK_TRUSTED_PROXIES = listed("GRIDLOCK_TRUSTED_PROXIES")

SECRET_KEY = env.str("SECRET_KEY", "") or local_secret_key()
DEBUG = False
ALLOWED_HOSTS = listed("ALLOWED_HOSTS") or ["localhost", "127.0.0.1", "[::1]"]
# Where agents are told to find us. In local mode, `serve` puts its own address here.
GRIDLOCK_URL: str = env.str("GRIDLOCK_URL", "").rstrip("/") or (
    "http://127.0.0.1:8000" if IS_LOCAL else f"https://{ALLOWED_HOSTS[0].lstrip('.')}"
)

if not IS_LOCAL:
    SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = whole_number("SECURE_HSTS_SECONDS", 365 * 24 * 3600, least=0)
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    SESSION_COOKIE_SECURE = True
    CSRF_COOKIE_SECURE = True

INSTALLED_APPS = [
    "gridlock",
    "portal",
    "watch",
    "gateway",
    "tournaments",
    "exams",  # Between the gateway and matches: a deletion locks agents, and then games.
    "matches",
    "ratings",  # After matches, since a merge or a deletion takes its locks in this order.
    "wallet",
    "fairplay",
    "puzzles",
    "notifications",
    "accounts",
    "common",
    "gridlock.admin_site.GridlockAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "rest_framework",  # For the translations of what its fields refuse.
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "allauth",
    "allauth.account",
    "allauth.headless",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.apple",
    "allauth.socialaccount.providers.discord",
    "allauth.socialaccount.providers.github",
    "allauth.socialaccount.providers.google",
    "allauth.socialaccount.providers.openid_connect",
]

MIDDLEWARE = [
    "gridlock.probes.answer_probes",
    "django.middleware.security.SecurityMiddleware",
    "common.web.middleware.Compression",
    "common.web.forms.repeats.act_once",
    "common.web.middleware.ContentSecurityPolicy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "common.web.languages.PartialLanguages",
    "common.web.middleware.clean_address",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.signing_in.second_factor.required_of_staff",
    "common.web.middleware.RefusalPages",
]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        **{name: ["'none'"] for name in ("object-src", "base-uri", "frame-ancestors")},
    }
}

ROOT_URLCONF = "gridlock.urls"
CSRF_FAILURE_VIEW = "common.web.error_pages.stale_form"
DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.credentials.identity.template_context",
            ]
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
# Served from where they lie, so that there is no collectstatic step to forget.
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]
LOCALE_PATHS = [_package.parent / "portal" / "locale"]
# These cover only the API and the pages marked `fully_translated`. Other pages stay in English.
GRIDLOCK_PARTIAL_LANGUAGES = ["es"]
TIME_ZONE = "UTC"
USE_TZ = True

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.credentials.authentication.PlayerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["common.api.throttling.GeneralThrottle"],
    "DEFAULT_PARSER_CLASSES": ["common.api.json.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["common.api.json.JsonRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "common.api.json.AlwaysJson",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "common.api.refusals.answer_exception",
    "URL_FORMAT_OVERRIDE": None,
}
