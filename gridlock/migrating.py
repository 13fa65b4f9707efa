import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from gridlock.settings.environment import DATA_DIR


def migrate_if_needed() -> None:
    """Local mode's database looks after itself. It reports on stderr, not stdout."""
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(DATA_DIR / "migrate.lock"):
        try:
            executor = MigrationExecutor(connection)
        except DatabaseError as error:
            name = connection.settings_dict["NAME"]
            raise ImproperlyConfigured(f"Can't open the database {name}: {error}") from None
        if plan := executor.migration_plan(executor.loader.graph.leaf_nodes()):
            print(f"Preparing the database: {len(plan)} migrations to apply", file=sys.stderr)
            call_command("migrate", interactive=False, verbosity=0)
    connection.close()
