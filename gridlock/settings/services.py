"""The database, Redis, Celery, mail and logs."""

import logging
from hashlib import sha256
from operator import methodcaller
from typing import Any

from celery.schedules import crontab
from django.core.exceptions import ImproperlyConfigured

from gridlock.settings.broker import broker_tls, broker_url
from gridlock.settings.environment import DATA_DIR, IS_LOCAL, env, whole_number


def _database() -> dict[str, Any]:
    database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3"}
    if url := env.str("DATABASE_URL", ""):
        database = env.db_url_config(url)
    if database.get("ENGINE") == "django.db.backends.postgresql":
        most = whole_number("GRIDLOCK_DATABASE_POOL", 20, least=2)
        pool = {
            "min_size": 1,
            "max_size": most,
            "timeout": 10,
            # The pool doubles its delay after each failure, so it is made to start afresh instead.
            "reconnect_timeout": 1,
            "reconnect_failed": methodcaller("check"),
        }
        # Only the statements of common/db/prepared.py are bound on the server, and so prepared.
        defaults = {"prepare_threshold": 2, "connect_timeout": 4}
        options = {**defaults, **database.get("OPTIONS", {}), "pool": pool}
        return {**database, "ENGINE": "common.db.postgres", "OPTIONS": options}
    if database.get("ENGINE") != "django.db.backends.sqlite3" or not IS_LOCAL:
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://user@host/name.")
    # A deferred transaction that goes on to write fails at once, whatever the timeout.
    options = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL",
    }
    name = database.get("NAME") or DATA_DIR / "gridlock.sqlite3"
    return {"ENGINE": "common.db.sqlite", "NAME": name, "OPTIONS": options, "CONN_MAX_AGE": None}


DATABASES = {"default": _database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL: str = env.str("REDIS_URL", "")
# Sites that share a Redis must not take each other's tasks.
REDIS_PREFIX = f"gridlock:{sha256(str(DATABASES['default']['NAME']).encode()).hexdigest()[:8]}:"

# Without timeouts, a Redis that has stopped answering would hold every thread that asks it.
_REDIS_TIMEOUTS = {"socket_connect_timeout": 1, "socket_timeout": 3}

if REDIS_URL:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": REDIS_URL,
            "KEY_PREFIX": REDIS_PREFIX,
            "OPTIONS": _REDIS_TIMEOUTS,
        }
    }

CELERY_BROKER_URL = broker_url(REDIS_URL) if REDIS_URL else "memory://localhost"
CELERY_BROKER_USE_SSL = broker_tls(REDIS_URL)
CELERY_BROKER_TRANSPORT = None if REDIS_URL else "gridlock.memory_broker:Transport"
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"global_keyprefix": REDIS_PREFIX, "max_retries": 0, **_REDIS_TIMEOUTS} if REDIS_URL else {}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# A task is only a nudge: the sweep finds the row again if one is lost.
CELERY_TASK_PUBLISH_RETRY = False
# By default Celery reopens SQLite, and rebuilds PostgreSQL's whole pool, for every task.
CELERY_DB_REUSE_MAX = 10**12
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_CONSUMER = "gridlock.consumer:PromptConsumer"
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False
CELERY_TASK_ROUTES = {
    "matches.tasks.move_for_bot": {"queue": "bots"},
    "matches.tasks.beat_for_bots": {"queue": "bots"},
    # These wait for other people's servers, or read whole tables, and no clock may wait for them.
    **{f"{app}.tasks.*": {"queue": "errands"} for app in ("accounts", "common", "wallet")},
    "notifications.tasks.send_mail": {"queue": "errands"},
    "notifications.tasks.tidy": {"queue": "errands"},
}
CELERY_BEAT_SCHEDULER = "gridlock.scheduler:SteadyScheduler"
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "matches.tasks.sweep", "schedule": 1.0, "options": {"expires": 5}},
    "sweep-tournaments": {
        "task": "tournaments.tasks.sweep",
        "schedule": 1.0,
        "options": {"expires": 5},
    },
    "bots": {"task": "matches.tasks.beat_for_bots", "schedule": 3.0, "options": {"expires": 5}},
    "tidy-matches": {"task": "matches.tasks.tidy", "schedule": 60.0},
    "tidy-gateway": {"task": "gateway.tasks.tidy", "schedule": 600.0},
    "ladder": {"task": "ratings.tasks.sweep_ladder", "schedule": 1.0, "options": {"expires": 2}},
    "sweep-exams": {"task": "exams.tasks.sweep", "schedule": 2.0, "options": {"expires": 5}},
    "turn-season": {"task": "ratings.tasks.turn_season", "schedule": 60.0},
    "clear-sessions": {"task": "accounts.tasks.clear_sessions", "schedule": crontab(0, 4)},
    "send-mail": {"task": "common.tasks.send_mail", "schedule": 5.0, "options": {"expires": 5}},
    "notify": {"task": "notifications.tasks.sweep", "schedule": 2.0, "options": {"expires": 5}},
    "notify-by-mail": {
        "task": "notifications.tasks.send_mail",
        "schedule": 15.0,
        "options": {"expires": 15},
    },
    "tidy-notifications": {"task": "notifications.tasks.tidy", "schedule": crontab("52")},
    "clear-submissions": {"task": "common.tasks.clear_submissions", "schedule": 600.0},
    "expire-lots": {"task": "wallet.tasks.expire_lots", "schedule": 60.0},
    "store-errands": {"task": "wallet.tasks.run_errands", "schedule": 60.0},
    "keep-providers-ready": {"task": "wallet.tasks.keep_providers_ready", "schedule": crontab("7")},
    "reconcile-payments": {"task": "wallet.tasks.reconcile_payments", "schedule": crontab("37")},
    "tell-of-prices": {"task": "wallet.tasks.tell_of_prices", "schedule": crontab("22")},
    "sum-days": {"task": "portal.tasks.sum_days", "schedule": 60.0, "options": {"expires": 60}},
    "audit-wallets": {"task": "wallet.tasks.audit_wallets", "schedule": crontab(30, 3)},
}

_mail_url = env.str("EMAIL_URL", "") or ("consolemail://" if IS_LOCAL else "smtp://localhost:25")
_mail = env.email_url_config(_mail_url)
globals().update(_mail)
GRIDLOCK_MAIL_SENDER: str = _mail["EMAIL_BACKEND"]
EMAIL_BACKEND = "common.background.mail.Outbox"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("DEFAULT_FROM_EMAIL", "gridlock@localhost")

_log_level = env.str("GRIDLOCK_LOG_LEVEL", "").upper() or "WARNING"
if _log_level not in logging.getLevelNamesMapping():
    raise ImproperlyConfigured(
        f"GRIDLOCK_LOG_LEVEL is DEBUG, INFO, WARNING or ERROR, not {_log_level!r}."
    )
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "gridlock.logs.JsonFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": _log_level},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refusal is the caller's news, and its path may hold a sign-in token.
        "django.request": {"level": "ERROR"},
    },
}
