"""What must be true of the services before a process starts its work."""

import sys
from pathlib import Path
from pkgutil import iter_modules

from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder
from redis import RedisError

from common.background.redis_client import shared_redis
from gridlock.settings.environment import DATA_DIR


def migrate_if_needed() -> None:
    """Local mode's database looks after itself. It reports on stderr, not stdout."""
    from filelock import FileLock

    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(DATA_DIR / "migrate.lock"):
        if waiting := _migrations_waiting():
            print(f"Preparing the database: {waiting} migrations to apply", file=sys.stderr)
            call_command("migrate", interactive=False, verbosity=0)
    connection.close()


def check_is_migrated() -> None:
    """Production migrates once per release, by hand, and not in each of its processes."""
    if waiting := _migrations_waiting():
        raise ImproperlyConfigured(f"{waiting} migrations are waiting. Run `gridlock migrate`.")
    connection.close()


def check_redis_answers() -> None:
    try:
        if redis := shared_redis():
            redis.ping()
    except (RedisError, ValueError) as error:
        raise ImproperlyConfigured(f"Can't reach Redis (REDIS_URL): {error}") from None


def check_database_opens() -> None:
    try:
        if connection.vendor == "postgresql":
            # The pool would retry for ten seconds, and then not say what went wrong.
            connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
    except (DatabaseError, connection.Database.Error) as error:  # type: ignore[attr-defined]
        raise _cannot_open(error) from None


def _migrations_waiting() -> int:
    """By their names alone: once loaded, they would stay in the process's memory."""
    check_database_opens()
    try:
        applied = MigrationRecorder(connection).applied_migrations()
    except DatabaseError as error:
        raise _cannot_open(error) from None
    return sum(
        (app.label, module.name) not in applied
        for app in apps.get_app_configs()
        for module in iter_modules([str(Path(app.path, "migrations"))])
    )


def _cannot_open(error: Exception) -> ImproperlyConfigured:
    name, why = connection.settings_dict["NAME"], str(error).splitlines()[0]
    return ImproperlyConfigured(f"Can't open the database {name}: {why}")
