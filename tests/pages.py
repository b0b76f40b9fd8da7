"""Decks and the site in a real browser, opened from disk with no network."""

from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from lab import CHROMIUM
from playwright.sync_api import expect, sync_playwright

PROJECTOR, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 720}
MOST_BYTES = 2_000_000
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="the browser test needs Chromium on the PATH")


@contextmanager
def opened(path, screen=PROJECTOR):
    """Yield the page, and the files that it has asked for. A script's error, or a missing file, fails the test."""
    with sync_playwright() as playwright:
        expect.set_options(timeout=30_000)
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_context(viewport=screen, has_touch=screen is PHONE, offline=True).new_page()
        files, faults = set(), []
        page.on("request", lambda request: files.add(Path(url2pathname(urlparse(request.url).path))))
        page.on("pageerror", faults.append)
        page.goto(path.as_uri())
        typeset(page)
        yield page, files
        assert faults == [] and [file for file in files if not file.exists()] == []


def typeset(page):
    page.wait_for_function("!window.MathJax || MathJax.startup?.document")
    page.evaluate("async () => { await window.MathJax?.startup.promise; await document.fonts.ready }")


def weight(files):
    return sum(file.stat().st_size for file in files)


def click_along(slider, share):
    """As a reader does: on its track, at this share of its length."""
    box = slider.bounding_box()
    slider.click(position={"x": min(max(share * box["width"], 2), box["width"] - 2), "y": box["height"] / 2})


FAULTS = """() => {
    const slide = Reveal.getCurrentSlide(), faults = [], box = element => element.getBoundingClientRect();
    const floor = box(slide.querySelector("footer")).top, wall = box(slide).right - 39;
    for (const part of slide.querySelectorAll(".part, .part :is(table, img, mjx-math, .setting > *)"))
        if (box(part).bottom > floor || box(part).right > wall) faults.push(`cut off: ${part.innerText}`);
    const walker = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const holder = walker.currentNode.parentElement, words = walker.currentNode.data.trim();
        if (!words || holder.closest("aside, mjx-container")) continue;
        if (parseFloat(getComputedStyle(holder).fontSize) < 24) faults.push(`too small: ${words}`);
        if (/[$\\\\]|\\*\\*/.test(words)) faults.push(`raw markup: ${words}`);
    }
    for (const formula of slide.querySelectorAll("mjx-math"))
        if (formula.querySelector("mjx-merror, [style*='red']") || parseFloat(getComputedStyle(formula).fontSize) < 24)
            faults.push(`a bad or tiny formula: ${formula.parentElement.textContent}`);
    if (slide.dataset.layout !== "cover" && box(slide.querySelector("h2")).height > 80) faults.push("the title wraps");
    return faults;
}"""


def faults_of_slide(page):
    """Of the slide that is showing, at 1280 x 720."""
    return page.evaluate(FAULTS)
