"""`minelab.play`: the full game, with its controls. Start with `player.py`."""
