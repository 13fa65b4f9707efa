"""SQL that is built once, for the statements of a move.

The ORM spends several times longer building a statement than the database does running it. These
still take their columns and conversions from the models, so they can't drift from them.
"""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.utils import CursorWrapper
from django.db.models import Field, Model, QuerySet
from django.db.models.query import get_related_populators

Row = TypeVar("Row", bound=Model)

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
        with _cursor() as cursor:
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


def write(rows: Sequence[Model], changing: tuple[str, ...] = ()) -> None:
    """In one statement: inserts new rows; or, given the fields `changing`, updates saved ones."""
    if not rows:
        return
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _write_statement(type(rows[0]), len(rows), changing)
    values = [
        field.get_db_prep_save(getattr(row, field.attname), connection)
        for row in rows
        for field in fields
    ]
    with _cursor() as cursor:
        cursor.execute(sql, values)


@cache
def _write_statement(
    model: type[Model], row_count: int, changing: tuple[str, ...]
) -> tuple[str, list["Field[Any, Any]"]]:
    meta = model._meta
    fields = [f for f in meta.concrete_fields if changing or f is not meta.auto_field]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    values = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * row_count)
    sql = f'INSERT INTO "{meta.db_table}" ({columns}) VALUES {values}'
    if changing:
        changes = (f'"{f.column}" = EXCLUDED."{f.column}"' for f in fields if f.name in changing)
        sql += f' ON CONFLICT ("{meta.pk.column}") DO UPDATE SET {", ".join(changes)}'
    return sql, fields


def _cursor() -> CursorWrapper:
    """On PostgreSQL it binds on the server, which then plans a repeated statement only once."""
    connection: Any = connections[DEFAULT_DB_ALIAS]
    wrapper: CursorWrapper = connection.cursor()
    if connection.vendor == "postgresql":
        wrapper.cursor = connection.Database.Cursor(connection.connection)
    return wrapper
