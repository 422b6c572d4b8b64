"""Names that load on first use, so that the core can be imported without the extras."""

from collections.abc import Callable, Mapping
from importlib import import_module
from importlib.util import find_spec


def on_first_use(package: str, names: Mapping[str, list[str]]) -> Callable[[str], object]:
    """A package's `__getattr__`. It gives these modules' names, and any public module itself."""
    homes = {name: module for module in names for name in names[module]}

    def load(name: str) -> object:
        if name in homes:
            return getattr(import_module(f"{package}.{homes[name]}"), name)
        if name.isidentifier() and not name.startswith("_") and find_spec(f"{package}.{name}"):
            return import_module(f"{package}.{name}")
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return load
