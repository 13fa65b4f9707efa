"""Follows text backward through the source, from a call that takes it to where it is written."""

import ast
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
# What these say is for staff, for a terminal, or on a page that is only in English.
NOT_THE_API = {
    *("tests", "benchmarks", "toolkit", "viewer", "management", "migrations", "openapi"),
    *("admin", "staff", "figures", "pages", "forms", "sheets", "imports", "simulating", "demo"),
    "merge_page",
}
MARKS = {"_", "gettext", "gettext_lazy", "gettext_noop", "ngettext", "ngettext_lazy"}
BINDINGS = (ast.Assign, ast.AnnAssign, ast.AugAssign, ast.NamedExpr, ast.For, ast.comprehension)


class Sentence(NamedTuple):
    text: str
    is_marked: bool
    module: str


def refusals():
    """All that a refusal's message is made of."""
    takers = [
        ("Refusal", "message", 2),
        ("__init__", "message", 2),
        ("IllegalMove", "message", 1),
        ("ValidationError", "message", 0),
        ("ValidationError", "params", None),
        ("RegexValidator", "message", 1),
        ("URLValidator", "message", None),
    ]
    source = _source()
    given = [node for name, *where in takers for node in _arguments(source.calls[name], *where)]
    given += source.values["accounts.signing_in.adapter", "error_messages"]
    # The engine's words on a bad option reach the caller of the API.
    faults = [call for call in source.calls["ValueError"] if _is_about_an_option(call)]
    return source.follow(given) | source.follow(_arguments(faults, "", 0), with_facts=False)


def wallet_labels():
    source = _source()
    return source.follow(_arguments(source.calls["Memo"], "label", None), with_facts=False)


def marked_in(modules):
    calls = [call for mark in MARKS for call in _source().calls[mark]]
    found = _source().follow([call for call in calls if call.module_name in modules])
    return {each.text for each in found if each.is_marked}


class Source:
    """A function's name stands for what it returns, and a parameter for what its callers pass."""

    def __init__(self):
        self.calls, self.values, self.imports = defaultdict(list), defaultdict(list), {}
        for package in ROOT.glob("*/__init__.py"):
            for path in package.parent.rglob("*.py"):
                parts = path.relative_to(ROOT).with_suffix("").parts
                if not NOT_THE_API.intersection(parts):
                    self._read(ast.parse(path.read_text()), ".".join(parts), None)

    def _read(self, node, module, function):
        node.module_name, node.function = module, function
        if isinstance(node, ast.Call):
            self.calls[_last_name(node.func)].append(node)
        elif isinstance(node, ast.ImportFrom):
            self.imports |= {
                (module, e.asname or e.name): (node.module, e.name) for e in node.names
            }
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            function = node
        elif isinstance(node, ast.Return | ast.Yield) and _gives_text(function):
            self.values[module, function.name].append(node.value)
        elif isinstance(node, BINDINGS):
            for name in _names_bound_by(node):
                self.values[function or module, name].append(getattr(node, "iter", 0) or node.value)
        for child in ast.iter_child_nodes(node):
            if child._fields:
                self._read(child, module, function)

    def follow(self, nodes, with_facts=True):
        found, waiting, seen = set(), [*nodes], set()
        while waiting:
            if (node := waiting.pop()) is None or node in seen:
                continue
            seen.add(node)
            match node:
                case ast.Call(func, [ast.Constant(str(text)), *_]) if _last_name(func) in MARKS:
                    found.add(Sentence(text, True, node.module_name))
                    waiting += node.keywords * with_facts
                case ast.Constant(str(text)):
                    found.add(Sentence(text, False, node.module_name))
                case ast.Call(ast.Attribute(value, "format" | "get" | "join" | "strip"), args):
                    waiting += [value, *args]
                case ast.Call(func, args):
                    waiting += self.values[self._origin(func)] or args
                case ast.Name(name):
                    waiting += self._locals(node.function, name) or self.values[self._origin(node)]
                case ast.Attribute():
                    waiting += self.values[self._origin(node)]
                case ast.BinOp(template, ast.Mod()) if not with_facts:
                    waiting.append(template)
                case ast.Subscript(value):
                    waiting.append(value)
                case ast.IfExp(_, body, orelse):
                    waiting += [body, orelse]
                case ast.Dict(_, values):
                    waiting += values
                case _:
                    waiting += ast.iter_child_nodes(node)
        return found

    def _origin(self, node):
        """The module that defines what this names, and its name there."""
        module = node.module_name
        match node:
            case ast.Name(name):
                return self.imports.get((module, name), (module, name))
            case ast.Attribute(ast.Name(owner), name) if (module, owner) in self.imports:
                return ".".join(self.imports[module, owner]), name
            case ast.Attribute(ast.Name("self"), name):
                return module, name
        return None

    def _locals(self, function, name):
        if function is None:
            return []
        values = self.values[function, name]
        positional = [each.arg for each in function.args.args if each.arg != "self"]
        if name not in (*positional, *(each.arg for each in function.args.kwonlyargs)):
            return values
        own = (function.module_name, function.name)
        calls = [call for call in self.calls[function.name] if self._origin(call.func) == own]
        position = positional.index(name) if name in positional else None
        return [None, *values, *_arguments(calls, name, position)]


_source = cache(Source)


def _arguments(calls, keyword, position):
    for call in calls:
        yield from (each.value for each in call.keywords if each.arg == keyword)
        yield from (each for each in call.args[:1] if isinstance(each, ast.Starred))
        if position is not None:
            yield from call.args[position : position + 1]


def _is_about_an_option(call):
    return call.module_name.endswith(".options") or ast.unparse(call).startswith("ValueError(_(")


def _gives_text(function):
    annotation = ast.unparse(function.returns) if function.returns else ""
    return any(word in annotation for word in ("str", "Str", "Phrase"))


def _last_name(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def _names_bound_by(node):
    for target in getattr(node, "targets", None) or [node.target]:
        yield from (each.id for each in ast.walk(target) if isinstance(each, ast.Name))
