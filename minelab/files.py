"""Boards on disk."""

from pathlib import Path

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
