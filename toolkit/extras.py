"""The toolkit's heavy parts are extras of the package."""

from importlib.util import find_spec


class MissingExtra(ModuleNotFoundError):
    pass


def require_extra(name: str) -> None:
    """Each extra is named after the package that it brings."""
    if find_spec(name) is None:
        message = f"This needs the {name} extra: pip install 'gridlock[{name}]'"
        raise MissingExtra(message, name=name)
