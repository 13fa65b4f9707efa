"""JSON Schemas that carry an example, so that a whole reply's example follows from its parts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

Schema = dict[str, Any]


@dataclass(frozen=True)
class Shape:
    schema: Schema
    example: Any
    components: Mapping[str, Schema] = field(default_factory=dict)
    """The named shapes that it refers to."""
    is_required: bool = True

    def about(self, description: str) -> "Shape":
        return replace(self, schema={**self.schema, "description": description})

    def like(self, example: Any) -> "Shape":
        return replace(self, example=example)

    def named(self, name: str) -> "Shape":
        reference = {"$ref": f"#/components/schemas/{name}"}
        return Shape(reference, self.example, {**self.components, name: self.schema})

    @property
    def or_null(self) -> "Shape":
        kind, schema = self.schema.get("type"), self.schema
        if isinstance(kind, str) and "enum" not in schema:
            return replace(self, schema={**schema, "type": [kind, "null"]})
        about = {"description": schema["description"]} if "description" in schema else {}
        return replace(self, schema={"anyOf": [schema, {"type": "null"}], **about})

    @property
    def usually_null(self) -> "Shape":
        return self.or_null.like(None)

    @property
    def optional(self) -> "Shape":
        return replace(self, is_required=False)

    @property
    def usually_absent(self) -> "Shape":
        return self.optional.like(...)


def text(example: str, about: str = "", **rules: Any) -> Shape:
    return _plain("string", example, about, rules)


def whole(example: int, about: str = "", **rules: Any) -> Shape:
    return _plain("integer", example, about, rules)


def number(example: float, about: str = "", **rules: Any) -> Shape:
    return _plain("number", example, about, rules)


def flag(example: bool, about: str = "") -> Shape:
    return _plain("boolean", example, about, {})


def moment(about: str = "") -> Shape:
    return text("2027-04-01T14:01:00Z", about, format="date-time")


def choice(values: Iterable[str], about: str = "") -> Shape:
    listed = [*values]
    return text(listed[0], about, enum=listed)


def any_object(example: Mapping[str, Any], about: str) -> Shape:
    return _plain("object", example, about, {"additionalProperties": True})


def list_of(item: Shape, about: str = "") -> Shape:
    listed = _plain("array", [item.example], about, {"items": item.schema})
    return replace(listed, components=item.components)


def map_of(value: Shape, key: str, about: str = "") -> Shape:
    mapped = _plain("object", {key: value.example}, about, {"additionalProperties": value.schema})
    return replace(mapped, components=value.components)


def either(*shapes: Shape) -> Shape:
    schema = {"anyOf": [shape.schema for shape in shapes]}
    return Shape(schema, shapes[0].example, components_of(shapes))


def record(**fields: Shape) -> Shape:
    """Replies may gain keys, so none is forbidden."""
    schema: Schema = {
        "type": "object",
        "properties": {key: shape.schema for key, shape in fields.items()},
    }
    if required := [key for key, shape in fields.items() if shape.is_required]:
        schema["required"] = required
    example = {key: shape.example for key, shape in fields.items() if shape.example is not ...}
    return Shape(schema, example, components_of(fields.values()))


def paged(key: str, row: Shape, **more: Shape) -> Shape:
    following = text("", "The `cursor` of the next page, or null on the last.").usually_null
    return record(**{key: list_of(row)}, **more, next=following)


def components_of(shapes: Iterable[Shape]) -> dict[str, Schema]:
    return {name: schema for shape in shapes for name, schema in shape.components.items()}


def _plain(kind: str, example: Any, about: str, rules: Schema) -> Shape:
    return Shape({"type": kind, **({"description": about} if about else {}), **rules}, example)
