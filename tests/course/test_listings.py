from minelab import grid
from minelab.course import show_source


def test_a_folded_listing_names_what_it_hides():
    listing = show_source(grid.neighbours, grid.all_cells)
    folded = show_source(grid.neighbours, grid.all_cells, folded=True)
    summary, _, rest = folded.markdown.partition("</summary>")
    assert summary.startswith("<details><summary>")
    assert "neighbours" in summary and "all_cells" in summary
    assert listing.markdown in rest
    assert folded == listing
