"""`minelab.editor`: set up a position by hand, from text or from a picture. See `editor.py`."""
