"""Copies a set of rows many times over in SQL. Each copy is whole, and older than the last."""

from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.models import Field, Model

Rows = dict[type[Model], set[Any]]

ID_STRIDE = 10_000
SECONDS_BETWEEN_COPIES = 20
# Games in play stay lively and agents stay present, however long ago they began.
NEVER_AGED = {"awaited_since", "last_reachable_at"}
UNIQUE_IN_A_CONSTRAINT = {"event_id", "email", "uid"}


def all_rows() -> Rows:
    tables = apps.get_models(include_auto_created=True)
    return {model: set(model._base_manager.values_list("pk", flat=True)) for model in tables}


def rows_since(before: Rows) -> Rows:
    return {model: new for model, ids in all_rows().items() if (new := ids - before[model])}


@transaction.atomic
def copy(rows: Rows, first: int, last: int) -> None:
    """A key that points outside `rows` stays as it is."""
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # Checks no foreign key.
        for model, ids in rows.items():
            fields, table = model._meta.concrete_fields, model._meta.db_table
            columns = ", ".join(f'"{field.column}"' for field in fields)
            values = ", ".join(_copied(field, rows) for field in fields)
            cursor.execute(
                f"INSERT INTO {table} ({columns}) SELECT {values} "
                f"FROM generate_series({first}, {last}) n, "
                f"(SELECT * FROM {table} WHERE {_among(model._meta.pk, ids)}) original "
                "ORDER BY n ON CONFLICT DO NOTHING"
            )
        for statement in connection.ops.sequence_reset_sql(no_style(), list(rows)):
            cursor.execute(statement)


def _copied(field: "Field[Any, Any]", rows: Rows) -> str:
    column = f'"{field.column}"'
    if isinstance(field, models.ForeignKey):
        if ids := rows.get(field.target_field.model):
            return f"CASE WHEN {_among(field, ids)} THEN {_new_id(field)} ELSE {column} END"
        return column
    if field.primary_key:
        return _new_id(field)
    if field.name in ("username", "name_key"):
        return "left(md5(name_key || n), 12)"
    if isinstance(field, models.UUIDField):
        return "gen_random_uuid()"
    if isinstance(field, models.DateTimeField) and field.name not in NEVER_AGED:
        return f"{column} - n * interval '{SECONDS_BETWEEN_COPIES} s'"
    is_looked_up = field.unique or getattr(field, "db_index", False)
    if isinstance(field, models.CharField) and (
        is_looked_up or field.name in UNIQUE_IN_A_CONSTRAINT
    ):
        return f"CASE WHEN {column} = '' THEN '' ELSE md5({column} || n) END"
    return column


def _new_id(field: "Field[Any, Any]") -> str:
    if "char" in (field.db_type(connection) or ""):
        return f'left(md5("{field.column}" || n), 12)'
    return f'"{field.column}" + n * {ID_STRIDE}'


def _among(field: "Field[Any, Any]", ids: set[Any]) -> str:
    return f'"{field.column}" IN ({", ".join(map(repr, ids))})'
