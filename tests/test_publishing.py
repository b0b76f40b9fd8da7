"""The slides and the site."""

import copy
import subprocess
import sys

import nbformat
import pytest
from homework_tools import SETS, master_of
from lab import CHROMIUM
from playwright.sync_api import sync_playwright
from support import ROOT

from tcnn_tools import slides
from tcnn_tools.cli import main
from tcnn_tools.lessons import course_lessons

CUT_OFF = """() => [...document.querySelectorAll("section")].flatMap((slide, number) => {
    const frame = slide.getBoundingClientRect();
    const outside = box => box.top < frame.top || box.bottom > frame.bottom || box.right > frame.right;
    const parts = [...slide.querySelectorAll("div, img, table, mjx-math")];
    return parts.some(part => outside(part.getBoundingClientRect())) ? [number + 1] : [];
})"""


@pytest.mark.parametrize("path", course_lessons(), ids=lambda path: path.stem)
def test_every_figure_is_a_slide_of_the_live_deck(path):
    notebook = nbformat.read(path, 4)
    again = copy.deepcopy(notebook)
    slides.arrange(again)
    assert again == notebook
    for cell in notebook.cells:
        if any("image/png" in output.get("data", {}) for output in cell.get("outputs", [])):
            assert cell.metadata.slideshow.slide_type == "slide"


@pytest.mark.skipif(not CHROMIUM, reason="the browser test needs Chromium on the PATH")
def test_exported_decks_fit_a_projector_with_no_network(tmp_path):
    main(["slides", "--out", str(tmp_path)])
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page(
            viewport={"width": 1280, "height": 720}, offline=True
        )
        for lesson in course_lessons():
            page.goto((tmp_path / f"{lesson.stem}.html").as_uri())
            page.evaluate("async () => { await MathJax.startup.promise; await document.fonts.ready }")
            assert page.evaluate(CUT_OFF) == [], lesson.name
            assert page.locator("mjx-merror").count() == 0 and "$" not in page.inner_text("body")
        page.keyboard.press("ArrowRight")
        assert page.evaluate("scrollY") == 720


def test_the_site_builds_without_warnings_and_without_homework_secrets(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "sphinx", "-W", "-q", "-c", "docs", ".", tmp_path], cwd=ROOT, check=True
    )
    for lesson in course_lessons():
        page = (tmp_path / "notebooks" / f"{lesson.stem}.html").read_text("utf-8")
        assert "<summary>Solution</summary>" in page and "_images/" in page
    assert "ChaoticSwaps" in (tmp_path / "searchindex.js").read_text("utf-8")
    everything = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    for secret in [name for one in SETS for name in master_of(one).functions if "_" in name]:
        assert f"def {secret}(".encode() not in everything
