"""Boards on disk."""

import os
import shutil
from pathlib import Path
from secrets import token_hex

from minelab.errors import MinelabError
from minelab.game import Game
from minelab.notation import parse_layout


def load_layout(path: str | Path) -> Game:
    """A new game with the mines of a layout file."""
    try:
        text = Path(path).read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise MinelabError(f"Cannot read {path}: {error}") from None
    return Game.from_mines(*parse_layout(text))


def write_file(path: str | Path, data: bytes) -> None:
    """Write all of `data` or none: it goes to a new file, which then takes the old one's place."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".minelab-{token_hex(4)}"
    try:
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise MinelabError(f"Cannot write {path}: {error.strerror}.") from None
