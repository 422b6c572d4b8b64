"""Strategies. A bot is a function from a `Position` to a list of cells to open."""

from minelab.bots.simple import logic, random_cell, safest
from minelab.bots.two_clicks import lookahead

__all__ = ["logic", "lookahead", "random_cell", "safest"]
