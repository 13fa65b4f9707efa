"""What a program may rely on, as sets of facts. A later release may only add to them."""

import inspect

import engine
from engine.rules import Rules

_METHODS = ("get", "post", "put", "patch", "delete")
# The members that docs/toolkit.md names.
_DOCUMENTED = {
    "Game": (
        engine.Game,
        "to_move result valid_moves play skip resign view history events turn preview copy dump",
    ),
    "games[]": (Rules, "options text picture evaluate"),
}


def engine_face():
    """Each documented name, with its parameters in order; `=` marks one that may be left out."""
    named = {name: getattr(engine, name) for name in engine.__all__}
    for prefix, (owner, members) in _DOCUMENTED.items():
        named |= {f"{prefix}.{name}": getattr(owner, name) for name in members.split()}
    face = {name: _parameters(value) for name, value in named.items()}
    face |= {f"bot level {level}": [] for level in engine.BOT_LEVELS}
    for name, each in engine.games.items():
        face |= {f"{name} option {option.name}": [] for option in each.options}
    return face


def _parameters(value):
    if not inspect.isfunction(value):
        return []
    return [
        name if each.default is each.empty and each.kind != each.VAR_KEYWORD else f"{name}="
        for name, each in inspect.signature(value).parameters.items()
    ]


def api_offers(document):
    """Every route, parameter, status and key of a body, with its type."""
    return {fact for fact, _is_demanded in _api_facts(document)}


def api_demands(document):
    """Every parameter and key that a caller must send."""
    return {fact for fact, is_demanded in _api_facts(document) if is_demanded}


def _api_facts(document):
    for path, methods in document["paths"].items():
        for method in methods.keys() & _METHODS:
            route, operation = f"{method.upper()} {path}", methods[method]
            yield route, False
            for parameter in operation.get("parameters", ()):
                parameter = _resolved(parameter, document)
                yield f"{route} ?{parameter['name']}", parameter.get("required", False)
            bodies = {"request": operation.get("requestBody", {}), **operation["responses"]}
            for part, body in bodies.items():
                for content in _resolved(body, document).get("content", {}).values():
                    keys = _keys(content.get("schema", {}), document, f"{route} {part} ")
                    yield from ((key, needed and part == "request") for key, needed in keys)


def _keys(schema, document, prefix, depth=0):
    schema = _resolved(schema, document)
    if depth > 8:
        return
    for form in schema.get("allOf", ()):
        yield from _keys(form, document, prefix, depth + 1)
    # Where there is a choice of forms, a key is needed only if each of them needs it.
    choices = (*schema.get("oneOf", ()), *schema.get("anyOf", ()))
    forms = [set(_keys(form, document, prefix, depth + 1)) for form in choices]
    for key, _is_needed in set().union(*forms):
        yield key, all((key, True) in form for form in forms)
    if "items" in schema:
        yield from _keys(schema["items"], document, f"{prefix}[]", depth + 1)
    types = schema.get("type", ())
    for each in [types] if isinstance(types, str) else types:
        yield f"{prefix}: {each}", False
    for name, inner in schema.get("properties", {}).items():
        yield f"{prefix}.{name}", name in schema.get("required", ())
        yield from _keys(inner, document, f"{prefix}.{name}", depth + 1)


def _resolved(node, document):
    if not isinstance(node, dict):
        return {}
    if "$ref" not in node:
        return node
    found = document
    for step in node["$ref"].split("/")[1:]:
        found = found[step]
    return found
