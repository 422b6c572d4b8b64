"""Heatmaps and widgets. Only this part of the package draws with third-party libraries."""

from pathlib import Path

STATIC = Path(__file__).with_name("static")  # the widgets' scripts and style sheets
