"""What a notebook shows: heatmaps, drawn with matplotlib, and the widgets."""

from pathlib import Path

STATIC = Path(__file__).with_name("static")  # the widgets' scripts and style sheets


def guarded_script(*names: str) -> str:
    """A widget's script, after the one that keeps keys from the notebook's shortcuts."""
    return "".join((STATIC / file).read_text(encoding="utf-8") for file in ("keys.js", *names))
