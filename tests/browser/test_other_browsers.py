"""What an old Chrome and a Mac would show, imitated in Chromium."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow
# Renaming round() makes every rule that uses it one that this browser does not know either.
WITHOUT_ROUND = """() => {
    const sheets = [...document.querySelectorAll("style")];
    const ours = sheets.filter((sheet) => sheet.textContent.includes(".minelab-board"));
    for (const sheet of ours) sheet.textContent = sheet.textContent.replaceAll("round(", "new(");
    return ours.length;
}"""


def test_cells_keep_their_size_without_css_round(notebook):
    page = notebook("from minelab import play\nplay()")
    cell = page.locator(".minelab-board [data-row]").first
    expect(cell).to_be_visible()
    before = cell.bounding_box()
    assert page.evaluate(WITHOUT_ROUND)
    after = cell.bounding_box()
    assert before["width"] >= 24
    assert [after["width"], after["height"]] == pytest.approx([before["width"]] * 2, abs=1)


def test_a_mac_is_told_its_own_key_for_pasting(notebook, page):
    page.add_init_script("Object.defineProperty(navigator, 'platform', { value: 'MacIntel' })")
    notebook("from minelab import editor\neditor()")
    expect(page.locator(".minelab-intake")).to_have_attribute("title", re.compile("press ⌘V"))
