"""SQL that is built once, for the statements of a move.

The ORM spends several times longer building a statement than the database does running it. These
still take their columns and conversions from the models, so they can't drift from them.
"""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper
from django.db.models import Field, Model, QuerySet
from django.db.models.query import get_related_populators

Row = TypeVar("Row", bound=Model)
AnyField: TypeAlias = "Field[Any, Any]"

_KEY = "<the key>"


class _Compiled(NamedTuple):
    sql: str
    params: Sequence[Any]
    converters: list[tuple[int, Any]]
    own_columns: list[str]
    related: list[Any]


class Lookup(Generic[Row]):
    """A query by one text key. It may lock and `select_related`, but not annotate or prefetch."""

    def __init__(self, query_for: Callable[[str], QuerySet[Row]]) -> None:
        self._query_for = query_for

    def __call__(self, key: str) -> list[Row]:
        sql, params, converters, own_columns, related = self._compiled
        connection = connections[DEFAULT_DB_ALIAS]
        with _cursor(connection) as cursor:
            cursor.execute(sql, [key if param == _KEY else param for param in params])
            records = cursor.fetchall()
        rows = []
        for record in map(list, records):
            for position, (functions, expression) in converters:
                for convert in functions:
                    record[position] = convert(record[position], expression, connection)
            row = self._query.model.from_db(
                DEFAULT_DB_ALIAS, own_columns, record[: len(own_columns)]
            )
            for populator in related:
                populator.populate(record, row)
            rows.append(row)
        return rows

    @cached_property
    def _query(self) -> QuerySet[Row]:
        return self._query_for(_KEY)

    @cached_property
    def _compiled(self) -> _Compiled:
        compiler: Any = self._query.query.chain().get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        columns, layout = [selected[0] for selected in compiler.select], compiler.klass_info
        return _Compiled(
            sql,
            params,
            list(compiler.get_converters(columns).items()),
            [columns[position].target.attname for position in layout["select_fields"]],
            get_related_populators(layout, compiler.select, DEFAULT_DB_ALIAS),  # type: ignore[call-arg]
        )


class Write(NamedTuple):
    sql: str
    values: list[tuple[AnyField, object]]


def inserting(row: Model) -> Write:
    return _write_of(row, *_insert_statement(type(row)))


def updating(row: Model, names: tuple[str, ...]) -> Write:
    return _write_of(row, *_update_statement(type(row), names))


def write(*writes: Write) -> None:
    """PostgreSQL gets them as one statement, so no two may be for the same row."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor == "postgresql":
        steps = ", ".join(f"step{number} AS ({each.sql})" for number, each in enumerate(writes))
        writes = (Write(f"WITH {steps} SELECT", [v for each in writes for v in each.values]),)
    with _cursor(connection) as cursor:
        for sql, values in writes:
            cursor.execute(sql, [_for_database(*each, connection) for each in values])


def _write_of(row: Model, sql: str, fields: list[AnyField]) -> Write:
    return Write(sql, [(field, getattr(row, field.attname)) for field in fields])


def _for_database(field: AnyField, value: object, connection: BaseDatabaseWrapper) -> Any:
    return None if value is None else field.get_db_prep_save(value, connection)


@cache
def _insert_statement(model: type[Model]) -> tuple[str, list[AnyField]]:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{meta.db_table}" ({columns}) VALUES ({blanks})', fields


@cache
def _update_statement(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[AnyField]]:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if field.name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE "{meta.db_table}" SET {changes} WHERE "{meta.pk.column}" = %s'
    return sql, [*fields, meta.pk]


def _cursor(connection: Any) -> CursorWrapper:
    """On PostgreSQL it binds on the server, which then plans a repeated statement only once."""
    if connection.vendor != "postgresql":
        return cast(CursorWrapper, connection.cursor())
    connection.ensure_connection()
    cursor = connection.Database.Cursor(connection.connection)
    return cast(CursorWrapper, connection._prepare_cursor(cursor))
