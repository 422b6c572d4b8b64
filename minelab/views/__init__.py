"""What a notebook shows: heatmaps, drawn with matplotlib, and the widgets."""

from pathlib import Path

STATIC = Path(__file__).with_name("static")  # the widgets' scripts and style sheets


def guarded_script(*names: str) -> str:
    """A widget's script, after those that guard it from the notebook's keys and a slow page."""
    files = "keys.js", "hearing.js", *names
    return "".join((STATIC / file).read_text(encoding="utf-8") for file in files)
