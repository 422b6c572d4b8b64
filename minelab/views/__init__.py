"""Heatmaps and widgets. Only this part of the package draws with third-party libraries."""
