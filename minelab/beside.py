"""Let someone's file import the modules beside it, and keep them from everyone else's."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import invalidate_caches
from pathlib import Path
from types import ModuleType


@contextmanager
def importing_from(folder: Path) -> Iterator[None]:
    """For a while, import the folder's modules as they are now saved, and write no files there."""
    folder = folder.absolute()
    loaded, before = _unload(folder), (sys.path, sys.dont_write_bytecode)
    sys.path = [*sys.path, str(folder)]  # last, so that a classmate's random.py hides nothing
    sys.dont_write_bytecode = True
    invalidate_caches()
    try:
        yield
    finally:
        _unload(folder)  # The next student's `helpers.py` is another module.
        sys.modules.update(loaded)
        sys.path, sys.dont_write_bytecode = before


def _unload(folder: Path) -> dict[str, ModuleType]:
    def is_inside(module: ModuleType) -> bool:
        places = [getattr(module, "__file__", None), *getattr(module, "__path__", [])]
        return any(folder in Path(place).parents for place in places if place)

    own = {path.stem for path in folder.glob("*")} - {"minelab"}
    named = [name for name in list(sys.modules) if name.partition(".")[0] in own]
    inside = [name for name in named if is_inside(sys.modules[name])]
    return {name: sys.modules.pop(name) for name in inside}
