"""Types as JSON Schemas, by pydantic, and an example of each that is made from its parts."""

from collections.abc import Iterable
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from common.api.shapes import spelled_out

Schema = dict[str, Any]

_PLAIN_EXAMPLES = {"string": "", "integer": 1, "number": 0.5, "boolean": False, "null": None}


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        """Clients' generators name a class after a title, so two fields' titles would clash."""
        return False

    def literal_schema(self, schema: Any) -> Schema:
        """openapi-python-client can't read a union that has a `const` in it."""
        made = super().literal_schema(schema)
        return {"enum": [made.pop("const")], **made} if "const" in made else made

    def sort(self, value: Schema, parent_key: str | None = None) -> Schema:
        return value


class Schemas:
    def __init__(self, types: Iterable[Any]) -> None:
        self._types = [*types, *spelled_out.values()]
        self._schemas, shared = TypeAdapter.json_schemas(
            [(key, "validation", TypeAdapter(each)) for key, each in enumerate(self._types)],
            ref_template="#/components/schemas/{model}",
            schema_generator=_Generator,
        )
        exact = {alias.__name__: self.of(each) for alias, each in spelled_out.items()}
        self.components: dict[str, Schema] = shared["$defs"] | exact

    def of(self, shape: Any) -> Schema:
        return self._schemas[self._types.index(shape), "validation"]

    def example_of(self, schema: Schema) -> Any:
        match schema:
            case {"examples": [example, *_]} | {"enum": [example, *_]}:
                return example
            case {"$ref": reference}:
                return self.example_of(self.components[reference.rpartition("/")[2]])
            case {"anyOf": [first, *_]}:
                return self.example_of(first)
            case {"format": "date-time"}:
                return "2027-04-01T14:01:00Z"
            case {"items": item}:
                return [self.example_of(item)]
            case {"properties": fields}:
                shown = [*schema.get("required", ()), "validMoves"]
                return {key: self.example_of(each) for key, each in fields.items() if key in shown}
        return _PLAIN_EXAMPLES.get(schema.get("type", ""), {})
