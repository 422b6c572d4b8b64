"""The heatmap: what it shows, how its cells are drawn, and the plot around them."""
