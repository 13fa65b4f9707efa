"""Tables that the database itself keeps from being changed."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db import connections, models, transaction


class AppendOnlyModel(models.Model):
    """Rows are inserted, and never updated or deleted."""

    class Meta:
        abstract = True


def install_triggers(using: str, **_signal: Any) -> None:
    """Runs after every migrate: SQLite remakes a table to alter it, which drops its triggers."""
    connection = connections[using]
    tables = set(connection.introspection.table_names())
    statements = _postgresql if connection.vendor == "postgresql" else _sqlite
    with transaction.atomic(using), connection.cursor() as cursor:
        for table in append_only_tables():
            if table in tables:
                for statement in statements(table):
                    cursor.execute(statement)


def append_only_tables() -> list[str]:
    return [m._meta.db_table for m in apps.get_models() if issubclass(m, AppendOnlyModel)]


def _sqlite(table: str) -> Iterator[str]:
    for verb in ("UPDATE", "DELETE"):
        yield (
            f"CREATE TRIGGER IF NOT EXISTS {table}_no_{verb.lower()} BEFORE {verb} ON {table} "
            f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
        )


def _postgresql(table: str) -> Iterator[str]:
    yield (
        "CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
        "RAISE USING MESSAGE = TG_TABLE_NAME || ' is append-only', "
        "ERRCODE = 'integrity_constraint_violation'; END $$"
    )
    yield (
        f"CREATE OR REPLACE TRIGGER {table}_append_only BEFORE UPDATE OR DELETE OR TRUNCATE "
        f"ON {table} FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()"
    )
