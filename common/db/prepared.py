"""SQL that is built once, for the statements of a move and of the busiest pages.

The ORM spends several times longer building a statement than the database does running it. These
still take their columns from the models, so they can't drift from them. Only this module uses
Django's private compiler, and a test compares its results with the ORM's.
"""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar, cast

import orjson
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper
from django.db.models import Field, JSONField, Model, QuerySet
from django.db.models.base import ModelState

Row = TypeVar("Row", bound=Model)
AnyField: TypeAlias = "Field[Any, Any]"

_KEY = "<the key>"
_MOST_STATEMENTS_KEPT = 32
_NEED_NO_CONVERSION = (type(None), bool, int, str)


class _Part(NamedTuple):
    """One model's columns in a record, and the parts that `select_related` joins to it."""

    model: type[Model]
    names: list[str]
    positions: list[int]
    key_position: int
    joined: list[tuple["_Part", Any]]

    def row_from(self, record: list[Any]) -> Any:
        if record[self.key_position] is None:
            return None
        # It is made as unpickling makes it, in a fifth of the time that `__init__` takes.
        row, state = self.model.__new__(self.model), ModelState()
        state.db, state.adding = DEFAULT_DB_ALIAS, False
        vars(row).update(zip(self.names, map(record.__getitem__, self.positions), strict=True))
        row._state = state
        for part, layout in self.joined:
            layout["local_setter"](row, other := part.row_from(record))
            if other is not None:
                layout["remote_setter"](other, row)
        return row


def _part_of(layout: dict[str, Any], columns: list[Any]) -> _Part:
    model, positions = layout["model"], layout["select_fields"]
    names = [columns[position].target.attname for position in positions]
    joined = [(_part_of(each, columns), each) for each in layout.get("related_klass_infos", ())]
    return _Part(model, names, positions, positions[names.index(model._meta.pk.attname)], joined)


class Lookup(Generic[Row]):
    """A query by one text key. It may not prefetch or annotate, nor depend on the time."""

    def __init__(self, query_for: Callable[[str], QuerySet[Row]]) -> None:
        self.query_for = query_for

    def __call__(self, key: str) -> list[Row]:
        sql, params, converters, part = self._compiled
        connection = connections[DEFAULT_DB_ALIAS]
        cursor = _execute(connection, sql, [key if param == _KEY else param for param in params])
        records = [list(record) for record in cursor.fetchall()]
        for record in records:
            for position, (functions, column) in converters.items():
                if record[position] is None:
                    continue
                if isinstance(column.target, JSONField):
                    record[position] = orjson.loads(record[position])
                    continue
                for convert in functions:
                    record[position] = convert(record[position], column, connection)
        return [part.row_from(record) for record in records]

    @cached_property
    def _compiled(self) -> tuple[str, Sequence[Any], dict[int, Any], _Part]:
        compiler: Any = self.query_for(_KEY).query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        columns = [selected[0] for selected in compiler.select]
        return sql, params, compiler.get_converters(columns), _part_of(compiler.klass_info, columns)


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
        values = [value for each in writes for value in each.values]
        writes = (Write(_as_one(*(each.sql for each in writes)), values),)
    for sql, values in writes:
        _execute(connection, sql, [_for_database(*each, connection) for each in values])


@lru_cache(maxsize=_MOST_STATEMENTS_KEPT)
def _as_one(*statements: str) -> str:
    steps = ", ".join(f"step{number} AS ({sql})" for number, sql in enumerate(statements))
    return f"WITH {steps} SELECT"


def _write_of(row: Model, sql: str, fields: list[AnyField]) -> Write:
    return Write(sql, [(field, getattr(row, field.attname)) for field in fields])


def _for_database(field: AnyField, value: object, connection: BaseDatabaseWrapper) -> Any:
    if isinstance(field, JSONField) and value is not None:
        return orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS).decode()
    is_plain = type(value) in _NEED_NO_CONVERSION
    return value if is_plain else field.get_db_prep_save(value, connection)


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


def _execute(connection: Any, sql: str, params: list[Any]) -> CursorWrapper:
    if connection.vendor == "postgresql":
        # This cursor binds on the server, which then plans a repeated statement only once. It is
        # kept with its connection, since it remembers how to convert that statement's values.
        connection.ensure_connection()
        kept = vars(connection.connection).setdefault("kept_cursors", {})
        if sql not in kept:
            if len(kept) == _MOST_STATEMENTS_KEPT:
                kept.clear()
            kept[sql] = connection.Database.Cursor(connection.connection)
        cursor = connection._prepare_cursor(kept[sql])
    else:
        cursor = connection.cursor()
    cursor.execute(sql, params)
    return cast(CursorWrapper, cursor)
